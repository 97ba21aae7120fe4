import {
  ProtocolError,
  ProtocolErrorCode,
  type GetPromptResult,
  type Prompt,
} from '@modelcontextprotocol/server';

type Given = Record<string, string | undefined>;

const project = { name: 'project', description: "The project's name or id, if there are several" };

const quoted = (text: string) => JSON.stringify(text.trim());
const inProject = (given: Given) => (given.project ? ` Pass project_id ${quoted(given.project)}.` : '');

const PROMPTS: (Prompt & { write: (given: Given) => string })[] = [
  {
    name: 'what_is_wrong',
    title: 'What is wrong right now?',
    description: 'Find what is broken, whom it hurts and why',
    arguments: [project],
    write: (given) => `What is wrong in production right now? Use kogut's tools.${inProject(given)}

1. Call list_incidents. If none is open, call list_anomalies and list_alerts.
2. Call investigate_anomaly for the worst one.
3. If its evidence is thin, confirm it with traces_errors, query_logs or list_changes.

Say what broke, since when, whom it hurts, the cause with its evidence, and what to do first. If nothing is wrong, say so and name what you looked at. Change nothing.`,
  },
  {
    name: 'is_this_deploy_safe',
    title: 'Is this deploy safe?',
    description: 'Compare a service before and after a deploy, and advise keeping it or rolling back',
    arguments: [
      { name: 'service', description: 'The deployed service; by default the one deployed last' },
      { name: 'version', description: 'The version or commit; by default the latest' },
      project,
    ],
    write(given) {
      const deploy = given.version ? `the deploy of version ${quoted(given.version)}` : 'the latest deploy';
      const service = given.service ? ` of the service ${quoted(given.service)}` : '';
      return `Is ${deploy}${service} safe? Use kogut's tools.${inProject(given)}

1. Find it with list_changes, and note its time and kogut's verdict.
2. Call traces_summary for the service twice, for equal windows before and after that time. Compare error rate and p95.
3. Look for what is new since then with list_alerts, traces_errors and query_logs.
4. If anything got worse, call investigate_anomaly to learn whether the deploy is the cause.

Answer "keep it", "roll back" or "too early to tell", with the figures. Too little traffic since the deploy means too early. Change nothing.`;
    },
  },
];

export const listedPrompts: Prompt[] = PROMPTS.map(({ name, title, description, arguments: taken }) => ({
  name,
  title,
  description,
  arguments: taken,
}));

export function getPrompt(name: string, given: Given = {}): GetPromptResult {
  const prompt = PROMPTS.find((candidate) => candidate.name === name);
  if (!prompt) {
    const names = PROMPTS.map((known) => known.name).join(', ');
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `no such prompt; there are ${names}`);
  }
  const content = { type: 'text' as const, text: prompt.write(given) };
  return { description: prompt.description, messages: [{ role: 'user', content }] };
}

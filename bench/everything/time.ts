import { createToken, DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import { issueHostToken } from '@/lib/hosts/save';
import { errorMessage } from '@/lib/platform/errors';
import { callApi } from '@/lib/platform/operations/client';
import { searchTraces } from '@/lib/traces/contracts';
import { callsOfEveryTool } from '@/test/mcp/every-tool';
import { bearer, connectAgent } from '@/test/mcp/official-client';
import { spawnKogut } from '@/test/support/process';
import { createEditorKey, sendHost } from '../mcp/load';
import { HOSTS, hostSample } from './load';
import { findSubjects, listApiReads, listPages, METRIC, SERVICE } from './reads';

const TARGET_MS = 200;
const SHOWN = 12;
const COMMANDS = ['--version', 'status --all', 'checks', 'incidents', 'incidents --range 1y', 'export --all'];

type Reads = [name: string, read: () => Promise<unknown>][];

async function timeOnce(read: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await read();
  return Math.round(performance.now() - start);
}

/** Prints the slowest, by the median of three reads after a first, and all that fail. */
async function report(title: string, reads: Reads): Promise<void> {
  const rows: { read: string; 'first ms': number; 'median ms': number }[] = [];
  for (const [name, read] of reads) {
    try {
      const first = await timeOnce(read);
      const later = [await timeOnce(read), await timeOnce(read), await timeOnce(read)].sort((a, b) => a - b);
      rows.push({ read: name.slice(0, 80), 'first ms': first, 'median ms': later[1]! });
    } catch (error) {
      process.exitCode = 1;
      console.error(`${name} failed: ${errorMessage(error).slice(0, 200)}`);
    }
  }
  rows.sort((a, b) => b['median ms'] - a['median ms']);
  const over = rows.filter((row) => row['median ms'] > TARGET_MS).length;
  const middle = rows[rows.length >> 1]?.['median ms'];
  console.log(`${title}: ${rows.length} reads, the middle one ${middle} ms, ${over} over ${TARGET_MS} ms`);
  console.table(rows.slice(0, Math.max(SHOWN, over)));
}

export async function timeEverything(url: string, cookie: string, target: string): Promise<void> {
  const session = { baseUrl: url, headers: { cookie, origin: url } };
  const key = await createEditorKey(session);
  for (const name of HOSTS) {
    const { token } = await issueHostToken(DEFAULT_PROJECT_ID, name);
    await sendHost({ url, token }, name, hostSample());
  }
  const deploy = await callApi(createToken, { body: { scope: 'deploy', label: 'bench' } }, session);
  const { traces } = await callApi(searchTraces, { query: { service: SERVICE } }, session);
  const subjects = await findSubjects(traces[0]!);

  const fetchOf = (path: string): Reads[number] => [
    path,
    async () => {
      const response = await fetch(url + path, {
        headers: path.startsWith('/api/deploys') ? bearer(deploy.token).requestInit.headers : { cookie },
      });
      const body = await response.text();
      if (!response.ok) throw new Error(`${response.status} ${body}`);
    },
  ];
  await report('Operations', listApiReads(subjects).map(fetchOf));
  await report('Pages', listPages(subjects).map(fetchOf));

  const env = { KOGUT_URL: url, KOGUT_TOKEN: key };
  const run = async (command: string) => {
    const { code, stderr } = await spawnKogut(command.split(' '), { env }).ended;
    // 1 says that something is down.
    if (code !== 0 && code !== 1) throw new Error(stderr);
  };
  await report(
    'Commands',
    COMMANDS.map((command) => [`kogut ${command}`, () => run(command)]),
  );

  const agent = await connectAgent(url, bearer(key));
  const calls = await callsOfEveryTool(agent, {
    service: SERVICE,
    metric: METRIC,
    traceId: subjects.traces,
    target,
  });
  const tools = calls.flatMap(([name, input]): Reads => {
    const { annotations, inputSchema } = agent.tools.find((tool) => tool.name === name)!;
    if (!annotations?.readOnlyHint) return [];
    const windows = inputSchema.properties?.from ? [{}, { from: 'now-30d' }] : [{}];
    return windows.map((window) => [
      `${name} ${window.from ?? ''}`,
      () => agent.read(name, { ...input, ...window }),
    ]);
  });
  await report('Tools', tools);
  await agent.client.close();
}

import { setTimeout as pause } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import { errorMessage } from '@/lib/platform/errors';
import { sendRequest } from '@/lib/probes/dial/send-request';
import { readTarget } from '@/lib/probes/http/target';
import { exitWithError } from '../lifetime';
import { EXITS } from './exits';

const TIMEOUT_MS = 10 * SECOND;
const RETRY_GAPS_MS = [500, 2000];

interface Deploy {
  service: string;
  version: string;
  url?: string;
  by?: string;
}

type Outcome = { id: string } | { reason: string; exit: number };

function fromGithubActions({ env } = process): Pick<Deploy, 'url' | 'by'> {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: run } = env;
  return {
    url: server && repository && run && `${server}/${repository}/actions/runs/${run}`,
    by: env.GITHUB_TRIGGERING_ACTOR || env.GITHUB_ACTOR,
  };
}

/** A proxy in between may answer anything. */
function fieldsOf(body: string): { id?: string; detail?: string } {
  try {
    return { ...(JSON.parse(body) as object) };
  } catch {
    return {};
  }
}

async function post(url: URL, token: string, deploy: Deploy): Promise<Outcome> {
  const { wrongInput, tokenRefused, unreachable } = EXITS;
  try {
    const { status, body } = await sendRequest({
      url,
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(deploy),
      timeoutMs: TIMEOUT_MS,
      allowPrivate: true,
    });
    const { id, detail } = fieldsOf(body);
    if (status < 300 && id) return { id };
    const answered = `${url.host} answered ${status}`;
    if (status >= 500 || status === 429) return { reason: detail ?? answered, exit: unreachable };
    if (!detail) return { reason: `${answered}; is KOGUT_URL the address of kogut?`, exit: wrongInput };
    if (status === 401) return { reason: 'KOGUT_TOKEN is wrong, or was revoked', exit: tokenRefused };
    return { reason: detail, exit: status === 403 ? tokenRefused : wrongInput };
  } catch (error) {
    return { reason: `${url.host}: ${errorMessage(error)}`, exit: unreachable };
  }
}

export async function runDeploy(given: Deploy): Promise<void> {
  const url = readTarget(process.env.KOGUT_URL ?? '');
  const token = process.env.KOGUT_TOKEN?.trim();
  if (!url)
    exitWithError('set KOGUT_URL to the address of kogut, such as https://kogut.acme.test', EXITS.wrongInput);
  if (!token) exitWithError('set KOGUT_TOKEN to a token with the deploy scope', EXITS.wrongInput);
  url.pathname = '/api/deploys';
  const deploy = { ...fromGithubActions(), ...given };

  let outcome = await post(url, token, deploy);
  for (const gapMs of RETRY_GAPS_MS) {
    if ('id' in outcome || outcome.exit !== EXITS.unreachable) break;
    await pause(gapMs);
    outcome = await post(url, token, deploy);
  }
  if ('reason' in outcome) exitWithError(`the deploy was not marked: ${outcome.reason}`, outcome.exit);
  process.stdout.write(`Marked deploy ${deploy.version} of ${deploy.service} (${outcome.id})\n`);
}

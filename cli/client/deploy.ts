import { setTimeout as pause } from 'node:timers/promises';
import type { reportDeploy } from '@/lib/changes/contracts';
import { parseDuration, SECOND } from '@/lib/platform/duration';
import { CallFailure, withApi, type Api } from './api';
import { awaitVerdict } from './deploy-wait';
import { EXITS } from './exits';

const TIMEOUT_MS = 10 * SECOND;
const RETRY_GAPS_MS = [500, 2000];

interface Deploy {
  service: string;
  version: string;
  url?: string;
  by?: string;
  watchMs?: number;
}

export interface DeployFlags extends Pick<Deploy, 'url' | 'by'> {
  wait?: boolean;
  watch?: string;
  timeout?: string;
}

function fromGithubActions({ env } = process): Pick<Deploy, 'url' | 'by'> {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: run } = env;
  return {
    url: server && repository && run && `${server}/${repository}/actions/runs/${run}`,
    by: env.GITHUB_TRIGGERING_ACTOR || env.GITHUB_ACTOR,
  };
}

async function mark(api: Api, body: Deploy, [gapMs, ...laterGapsMs]: number[]): Promise<{ id: string }> {
  try {
    return await api.post<typeof reportDeploy>('/api/deploys', { body }, TIMEOUT_MS);
  } catch (error) {
    if (!(error instanceof CallFailure)) throw error;
    if (gapMs === undefined || error.exit !== EXITS.unreachable)
      throw new CallFailure(`the deploy was not marked: ${error.message}`, error.exit);
    await pause(gapMs);
    return mark(api, body, laterGapsMs);
  }
}

function durationOf(flag: string, typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  const ms = parseDuration(typed);
  if (ms === null) throw new CallFailure(`${flag} must be a duration, such as 10m`, EXITS.wrongInput);
  return ms;
}

export async function runDeploy(service: string, version: string, flags: DeployFlags): Promise<void> {
  await withApi({}, 'deploy', async (api) => {
    const { wait, watch, timeout, ...origin } = flags;
    const [watchMs, timeoutMs] = [durationOf('--watch', watch), durationOf('--timeout', timeout)];
    const deploy = { ...fromGithubActions(), ...origin, service, version, watchMs };
    const { id } = await mark(api, deploy, RETRY_GAPS_MS);
    process.stdout.write(`Marked deploy ${version} of ${service} (${id})\n`);
    if (wait) process.exitCode = await awaitVerdict(api, id, timeoutMs);
  });
}

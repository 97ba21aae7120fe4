import { setTimeout as pause } from 'node:timers/promises';
import type { reportDeploy } from '@/lib/changes/contracts';
import { SECOND } from '@/lib/platform/duration';
import { CallFailure, withApi, type Api } from './api';
import { EXITS } from './exits';

const TIMEOUT_MS = 10 * SECOND;
const RETRY_GAPS_MS = [500, 2000];

interface Deploy {
  service: string;
  version: string;
  url?: string;
  by?: string;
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

export async function runDeploy(given: Deploy): Promise<void> {
  await withApi({}, 'deploy', async (api) => {
    const { id } = await mark(api, { ...fromGithubActions(), ...given }, RETRY_GAPS_MS);
    process.stdout.write(`Marked deploy ${given.version} of ${given.service} (${id})\n`);
  });
}

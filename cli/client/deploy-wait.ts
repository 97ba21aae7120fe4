import { setTimeout as pause } from 'node:timers/promises';
import type { getDeploy } from '@/lib/changes/contracts';
import { describeDuration, MINUTE, SECOND } from '@/lib/platform/duration';
import type { Output } from '@/lib/platform/operations/contract';
import { CallFailure, type Api } from './api';
import { EXITS } from './exits';
import { harmless } from './print';

const LONGEST_GAP_MS = 3 * SECOND;
const BEYOND_WATCH_MS = 10 * MINUTE;

type Deploy = Output<typeof getDeploy>;

const say = (line: string) => process.stdout.write(`${harmless(line)}\n`);

/** While kogut restarts, a proxy in front of it may answer anything, so only kogut's own refusal ends the wait. */
async function ask(api: Api, id: string): Promise<Deploy | CallFailure> {
  try {
    return await api.get<typeof getDeploy>('/api/deploys/{id}', { params: { id } });
  } catch (error) {
    if (error instanceof CallFailure && (error.exit === EXITS.unreachable || !error.problem)) return error;
    throw error;
  }
}

function tell(api: Api, { verdict, reasons, compared }: Deploy): void {
  say(`Verdict: ${verdict}`);
  for (const { text, path } of reasons) say(`- ${text}${path ? ` ${api.linkTo(path)}` : ''}`);
  if (reasons.length > 0 && compared.length > 0) say('Also compared:');
  for (const { text } of compared) say(`- ${text}`);
}

/** Prints progress and then the verdict, and resolves with the exit code. */
export async function awaitVerdict(api: Api, id: string, timeoutMs?: number): Promise<number> {
  const started = performance.now();
  let watchMs = 0;
  let said = '';
  for (let gapMs = 100; ; gapMs = Math.min(2 * gapMs, LONGEST_GAP_MS)) {
    const answer = await ask(api, id);
    const isLost = answer instanceof CallFailure;
    if (!isLost && answer.verdict !== 'pending') {
      tell(api, answer);
      return answer.verdict === 'regressed' ? EXITS.faultFound : 0;
    }
    if (!isLost) watchMs = answer.watchMs ?? 0;
    const waitedMs = performance.now() - started;
    if (waitedMs >= (timeoutMs ?? watchMs + BEYOND_WATCH_MS)) {
      const why = isLost ? answer.message : 'it is still pending';
      throw new CallFailure(`no verdict after ${describeDuration(waitedMs)}: ${why}`, EXITS.unreachable);
    }
    const progress = isLost
      ? `No answer, trying again: ${answer.message}`
      : `Watching for about ${describeDuration(watchMs)}: ${Math.floor(waitedMs / MINUTE)} min so far`;
    if (progress !== said) say((said = progress));
    await pause(gapMs);
  }
}

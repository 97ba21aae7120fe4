import { SECOND } from '@/lib/platform/duration';
import type { ProbeOptions } from '@/lib/probes/kind';
import { checkKinds } from '@/lib/probes/kinds';
import type { ProbedInput, StoredInput } from './input';

const DEFAULT_EVERY_MS = 30 * SECOND;
const DEFAULT_RETRIES = 2;
const DEFAULT_TIMEOUT_MS = 10 * SECOND;

/** Null for a heartbeat that follows a cron expression. */
export function everyMsOf(input: ProbedInput): number;
export function everyMsOf(input: StoredInput): number | null;
export function everyMsOf(input: StoredInput): number | null {
  if (input.kind === 'heartbeat' || input.kind === 'command') return input.everyMs ?? null;
  return (
    checkKinds[input.kind].fixedEveryMs ?? ('everyMs' in input ? input.everyMs : null) ?? DEFAULT_EVERY_MS
  );
}

export const retriesOf = (input: StoredInput) =>
  input.retries ?? (input.kind === 'heartbeat' ? 0 : DEFAULT_RETRIES);

/** By default a try ends before the next run is due. */
export function probeOptionsOf(input: ProbedInput): ProbeOptions {
  return { defaultTimeoutMs: Math.min(DEFAULT_TIMEOUT_MS, Math.round(everyMsOf(input) * 0.9)) };
}

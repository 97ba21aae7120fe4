import { SECOND } from '@/lib/platform/duration';
import { invalid } from '@/lib/platform/http/problem';
import { unseal } from '@/lib/platform/secrets';
import type { Audience, ProbeOptions } from '@/lib/probes/kind';
import { checkKinds, maskSecrets, unmaskSecrets } from '@/lib/probes/kinds';
import type { CheckInput, ProbedInput } from './input';
import type { Check } from './schema';

const DEFAULT_EVERY_MS = 30 * SECOND;
const DEFAULT_RETRIES = 2;
const DEFAULT_TIMEOUT_MS = 10 * SECOND;

const UNSET_BODY = {
  target: null,
  method: null,
  everyMs: null,
  timeoutMs: null,
  from: null,
  expect: null,
  cron: null,
  timezone: null,
  graceMs: null,
};
const UNSET_ASSERTION = {
  status: null,
  bodyContains: null,
  bodyNotContains: null,
  json: null,
  equals: null,
  responseTimeBelowMs: null,
  degraded: false,
};

export function inputOf({ sealedInput }: Pick<Check, 'sealedInput'>): CheckInput {
  return unseal(sealedInput) as CheckInput;
}

/** Null for a heartbeat that follows a cron expression. */
export function everyMsOf(input: ProbedInput): number;
export function everyMsOf(input: CheckInput): number | null;
export function everyMsOf(input: CheckInput): number | null {
  if (input.kind === 'heartbeat') return input.everyMs ?? null;
  return (
    checkKinds[input.kind].fixedEveryMs ?? ('everyMs' in input ? input.everyMs : null) ?? DEFAULT_EVERY_MS
  );
}

export const retriesOf = (input: CheckInput) =>
  input.retries ?? (input.kind === 'heartbeat' ? 0 : DEFAULT_RETRIES);

/** By default a try ends before the next run is due. */
export function probeOptionsOf(input: ProbedInput): ProbeOptions {
  return { defaultTimeoutMs: Math.min(DEFAULT_TIMEOUT_MS, Math.round(everyMsOf(input) * 0.9)) };
}

/** Refuses a heartbeat, which kogut has no way to run. */
export function probed(input: CheckInput): ProbedInput {
  if (input.kind === 'heartbeat') throw invalid('kind', 'a heartbeat cannot be run; send it a ping instead');
  return input;
}

export function masked(input: CheckInput, audience: Audience): CheckInput {
  return input.kind === 'heartbeat' ? input : maskSecrets(input, audience);
}

export function unmasked(input: CheckInput, stored: CheckInput | null): CheckInput {
  return input.kind === 'heartbeat'
    ? input
    : unmaskSecrets(input, stored?.kind === 'heartbeat' ? null : stored);
}

function assertionsOf(input: CheckInput): Record<string, unknown>[] | null {
  return ('expect' in input ? input.expect : null) ?? null;
}

export function responseTimeLimitOf(input: CheckInput): number | null {
  const limits = (assertionsOf(input) ?? [])
    .map(({ responseTimeBelowMs }) => responseTimeBelowMs)
    .filter((limit) => typeof limit === 'number');
  return limits.length > 0 ? Math.min(...limits) : null;
}

/** The body that would create the check, with its secrets masked. */
export function presentInput(check: Check, audience: Audience): Record<string, unknown> {
  // Any part of a definition from a file may have come from the environment.
  const input = masked(inputOf(check), check.source === 'panel' ? audience : 'viewer');
  const expect = assertionsOf(input)?.map((assertion) => ({ ...UNSET_ASSERTION, ...assertion })) ?? null;
  return { ...UNSET_BODY, ...input, expect };
}

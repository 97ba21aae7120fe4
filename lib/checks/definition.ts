import { SECOND } from '@/lib/platform/duration';
import { unseal } from '@/lib/platform/secrets';
import type { Audience, ProbeOptions } from '@/lib/probes/kind';
import { maskSecrets } from '@/lib/probes/kinds';
import type { CheckInput } from './input';
import type { Check } from './schema';

const DEFAULT_EVERY_MS = 30 * SECOND;
const DEFAULT_RETRIES = 2;
const DEFAULT_TIMEOUT_MS = 10 * SECOND;

const UNSET_BODY = {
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

export const everyMsOf = (input: CheckInput) => input.everyMs ?? DEFAULT_EVERY_MS;
export const retriesOf = (input: CheckInput) => input.retries ?? DEFAULT_RETRIES;

/** By default a try ends before the next run is due. */
export function probeOptionsOf(input: CheckInput): ProbeOptions {
  return { defaultTimeoutMs: Math.min(DEFAULT_TIMEOUT_MS, Math.round(everyMsOf(input) * 0.9)) };
}

export function responseTimeLimitOf({ expect }: CheckInput): number | null {
  const limits = (expect ?? []).flatMap(({ responseTimeBelowMs }) => responseTimeBelowMs ?? []);
  return limits.length > 0 ? Math.min(...limits) : null;
}

/** The body that would create the check, with its secrets masked. */
export function presentInput(check: Check, audience: Audience): Record<string, unknown> {
  // Any part of a definition from a file may have come from the environment.
  const input = maskSecrets(inputOf(check), check.source === 'panel' ? audience : 'viewer');
  const expect = input.expect?.map((assertion) => ({ ...UNSET_ASSERTION, ...assertion })) ?? null;
  return { ...UNSET_BODY, ...input, expect };
}

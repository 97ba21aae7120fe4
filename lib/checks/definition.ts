import { invalid, Problem } from '@/lib/platform/http/problem';
import { unseal } from '@/lib/platform/secrets';
import type { Audience } from '@/lib/probes/kind';
import { maskSecrets, unmaskSecrets } from '@/lib/probes/kinds';
import type { CheckInput, ProbedInput, StoredInput } from './input';
import type { Check } from './schema';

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

export function inputOf({ sealedInput }: Pick<Check, 'sealedInput'>): StoredInput {
  return unseal(sealedInput) as StoredInput;
}

export const hostNameOf = (input: StoredInput) => ('from' in input ? input.from : null) ?? null;

export const isProbed = (input: StoredInput): input is ProbedInput =>
  input.kind !== 'heartbeat' && input.kind !== 'command';

/** Refuses a heartbeat and a command check, which kogut has no way to run. */
export function probed(input: StoredInput): ProbedInput {
  if (input.kind === 'heartbeat') throw invalid('kind', 'a heartbeat cannot be run; send it a ping instead');
  if (input.kind === 'command') throw new Problem(409, "a command runs only as its agent's file says");
  return input;
}

export function masked(input: StoredInput, audience: Audience): StoredInput {
  return isProbed(input) ? maskSecrets(input, audience) : input;
}

export function unmasked(input: CheckInput, stored: StoredInput | null): CheckInput {
  if (!isProbed(input)) return input;
  // Another host would learn the secrets, and may find another server at the same address.
  const staysPut = stored && isProbed(stored) && hostNameOf(stored) === hostNameOf(input);
  return unmaskSecrets(input, staysPut ? stored : null);
}

function assertionsOf(input: StoredInput): Record<string, unknown>[] | null {
  return ('expect' in input ? input.expect : null) ?? null;
}

export function responseTimeLimitOf(input: StoredInput): number | null {
  const limits = (assertionsOf(input) ?? [])
    .map(({ responseTimeBelowMs }) => responseTimeBelowMs)
    .filter((limit) => typeof limit === 'number');
  return limits.length > 0 ? Math.min(...limits) : null;
}

/** The body that would create the check, with its secrets masked. */
export function presentInput(
  check: Pick<Check, 'sealedInput' | 'source'>,
  audience: Audience,
): Record<string, unknown> {
  // Any part of a definition from a file may have come from the environment.
  const input = masked(inputOf(check), check.source === 'panel' ? audience : 'viewer');
  const expect = assertionsOf(input)?.map((assertion) => ({ ...UNSET_ASSERTION, ...assertion })) ?? null;
  return { ...UNSET_BODY, ...input, expect };
}

import { createProbe } from '@/lib/probes/create-probe';
import type { ProbeOptions } from '@/lib/probes/kind';
import { checkKinds, endpointOf } from '@/lib/probes/kinds';
import { everyMsOf, probeOptionsOf, retriesOf } from '../defaults';
import type { ProbedInput } from '../input';
import type { RunnerPlan } from './runner';

export type ProbePlan = Omit<RunnerPlan, 'serial' | 'state'>;

export function planRunner(input: ProbedInput, limit?: ProbeOptions['limit']): ProbePlan {
  return {
    everyMs: everyMsOf(input),
    isSeldom: checkKinds[input.kind].fixedEveryMs !== undefined,
    retries: retriesOf(input),
    probe: createProbe(input, { ...probeOptionsOf(input), limit, gathers: true }),
    // A domain check asks a registry, and is unknown rather than unreached when it cannot.
    place: input.kind === 'domain' ? null : endpointOf(input).host,
  };
}

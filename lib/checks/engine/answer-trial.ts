import { now } from '@/lib/platform/clock';
import { handleCall } from '@/lib/platform/workers/calls';
import { createProbe } from '@/lib/probes/create-probe';
import { probed, probeOptionsOf } from '../definition';
import { trialCall } from '../trial';

export const answerTrial = handleCall(trialCall, async (given) => {
  const input = probed(given);
  const { status, latencyMs, detail, timings, expiry } = await createProbe(input, probeOptionsOf(input))();
  return {
    status,
    latencyMs,
    detail,
    timings: timings ?? null,
    expiry: expiry ? { ...expiry, seen: now() } : null,
  };
});

import { handleCall } from '@/lib/platform/workers/calls';
import { createProbe } from '@/lib/probes/create-probe';
import { probeOptionsOf } from '../defaults';
import { probed } from '../definition';
import { trialCall, trialOf } from '../trial';

export const answerTrial = handleCall(trialCall, async (given) => {
  const input = probed(given);
  return trialOf(await createProbe(input, probeOptionsOf(input))());
});

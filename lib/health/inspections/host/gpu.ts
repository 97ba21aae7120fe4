import type { HostEvidence } from '../evidence/hosts';
import { judgeHighest } from '../findings';
import type { Inspection } from '../inspection';
import { chartOf, sharesOf } from '../lines';
import { percent } from '../wording';

const memoryOf = (host: HostEvidence) =>
  sharesOf(host.lines('kogut_host_gpu_memory_used_bytes'), host.lines('kogut_host_gpu_memory_size_bytes'));

export const gpu: Inspection<HostEvidence> = {
  name: 'gpu',
  title: 'GPU',
  needs: 'No GPU reports. If this host has one, install its driver where the agent runs.',
  examine: (host) => [
    // A GPU that is fully used is doing its job.
    judgeHighest(
      'Use',
      host.lines('kogut_host_gpu_percent'),
      {},
      (index, busy) => `GPU ${index} is ${percent(busy)} busy.`,
    ),
    judgeHighest(
      'Memory',
      memoryOf(host),
      { warning: 95 },
      (index, used) => `GPU ${index} uses ${percent(used)} of its memory.`,
    ),
    judgeHighest(
      'Temperature',
      host.lines('kogut_host_gpu_temperature_celsius'),
      { warning: host.thresholds.temperature },
      (index, degrees) => `GPU ${index} is at ${Math.round(degrees)} °C.`,
    ),
  ],
  charts: (host) => [
    chartOf('GPU use', 'percent', host.lines('kogut_host_gpu_percent')),
    chartOf('GPU memory', 'percent', memoryOf(host), { threshold: 95 }),
  ],
};

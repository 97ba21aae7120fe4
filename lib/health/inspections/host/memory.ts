import type { HostEvidence } from '../evidence/hosts';
import { judgeHighest, judgeOomKills } from '../findings';
import type { Inspection } from '../inspection';
import { chartOf, gainsOf } from '../lines';
import { percent } from '../wording';

export const memory: Inspection<HostEvidence> = {
  name: 'memory',
  title: 'Memory',
  needs: 'Run the agent on this host.',
  examine: (host) => [
    judgeHighest(
      'Use',
      host.lines('kogut_host_memory_percent'),
      { warning: host.thresholds.memory },
      (_, used) => `${percent(used)} of the memory is in use.`,
    ),
    judgeHighest(
      'Waiting',
      host.lines('kogut_host_pressure_memory_percent'),
      { warning: 10 },
      (_, share) => `Tasks wait for memory ${percent(share)} of the time.`,
    ),
    judgeHighest(
      'Swap',
      host.lines('kogut_host_swap_percent'),
      { warning: host.thresholds.swap },
      (_, used) => `${percent(used)} of the swap is in use.`,
    ),
    judgeOomKills(
      host.lines('kogut_host_oom_kills_total').map((line) => ({ ...line, points: gainsOf(line.points) })),
    ),
  ],
  charts: (host) => [
    chartOf('Memory', 'percent', host.lines('kogut_host_memory_percent'), {
      threshold: host.thresholds.memory,
    }),
  ],
};

import type { HostEvidence } from '../evidence/hosts';
import { judgeHighest } from '../findings';
import type { Inspection } from '../inspection';
import { chartOf } from '../lines';
import { percent } from '../wording';

export const judgeHostCpu = (host: HostEvidence, title: string) =>
  judgeHighest(
    title,
    host.lines('kogut_host_cpu_percent'),
    { warning: host.thresholds.cpu },
    (name, busy) => `The CPUs of ${name} are ${percent(busy)} busy.`,
  );

export const cpu: Inspection<HostEvidence> = {
  name: 'cpu',
  title: 'CPU',
  needs: 'Run the agent on this host.',
  examine: (host) => [
    judgeHostCpu(host, 'Use'),
    judgeHighest(
      'Waiting',
      host.lines('kogut_host_pressure_cpu_percent'),
      { warning: host.thresholds.cpu && 50 },
      (_, share) => `Tasks wait for a CPU ${percent(share)} of the time.`,
    ),
    judgeHighest(
      'Steal',
      host.lines('kogut_host_cpu_steal_percent'),
      { warning: 10 },
      (_, share) => `The hypervisor takes ${percent(share)} of the CPU time.`,
    ),
  ],
  charts: (host) => [
    chartOf('CPU', 'percent', host.lines('kogut_host_cpu_percent'), { threshold: host.thresholds.cpu }),
  ],
};

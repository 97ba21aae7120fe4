import type { ServiceEvidence } from '../evidence/services';
import { judgeHighest } from '../findings';
import { judgeHostCpu } from '../host/cpu';
import type { Inspection } from '../inspection';
import { chartOf, current, levelOf, scaled, sharesOf } from '../lines';
import { percent } from '../wording';

const NEAR_LIMIT = 85;

function limitShares({ lines }: ServiceEvidence) {
  const shares = sharesOf(lines('cpu'), lines('cpuLimit'));
  return shares.length > 0 ? shares : lines('cpuShare');
}

function throttledShares({ lines }: ServiceEvidence) {
  const periods = new Map(current(lines('periods')).map((line) => [line.name, levelOf(line)]));
  return lines('throttled').flatMap((line) =>
    periods.get(line.name) ? scaled(line, 100 / periods.get(line.name)!) : [],
  );
}

export const cpu: Inspection<ServiceEvidence> = {
  name: 'cpu',
  title: 'CPU',
  needs: 'Run the agent on its host and list that in `hosts`, or send `process.cpu.time` with OpenTelemetry.',
  appliesTo: ({ isOwn }) => isOwn,
  examine: (service) => [
    judgeHighest(
      'Use',
      service.lines('cpu'),
      {},
      (name, busy) => `${name} uses ${percent(busy)} of one CPU.`,
    ),
    judgeHighest(
      'Limit',
      limitShares(service),
      { warning: NEAR_LIMIT },
      (name, share) => `${name} uses ${percent(share)} of the CPU that it may.`,
    ),
    judgeHighest(
      'Throttling',
      throttledShares(service),
      { warning: 25 },
      (name, share) => `${name} is throttled ${percent(share)} of the time.`,
    ),
    service.types.includes('nodejs')
      ? judgeHighest(
          'One thread',
          service.lines('processCpu'),
          { warning: 90 },
          (name, busy) => `${name} keeps a CPU ${percent(busy)} busy, and JavaScript runs on only one.`,
        )
      : null,
    ...service.hosts().map((host) => judgeHostCpu(host, 'Host')),
  ],
  charts: (service) => [
    chartOf('Use of one CPU', 'percent', service.lines('cpu')),
    chartOf('Share of the limit', 'percent', limitShares(service), { threshold: NEAR_LIMIT }),
    chartOf('Throttled', 'percent', throttledShares(service)),
    chartOf(
      'Hosts',
      'percent',
      service.hosts().flatMap((host) => host.lines('kogut_host_cpu_percent')),
    ),
  ],
};

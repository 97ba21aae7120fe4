import type { Running } from '@/lib/platform/running';
import { VERSION } from '@/lib/platform/version';
import { startChecks } from './checks/start';
import type { Machine } from './collector';
import { startDelivery } from './delivery/start';
import { factsCollector } from './facts';
import { createLink } from './link';
import { machineCollectors } from './machine/collectors';
import { readFacts } from './machine/facts';
import { startSampler } from './sampler';
import type { Settings } from './settings';
import { startSockets } from './sockets/start';
import { workloadCollectors } from './workloads/collectors';

export function startAgent(settings: Settings): Running {
  const { root, sockets, everyMs } = settings;
  const machine: Machine = { root, sockets };
  const link = createLink(settings);
  const delivery = startDelivery(link, everyMs / 20);
  const { emit } = delivery;
  const facts = () => ({ ...readFacts(machine), agentVersion: VERSION, everyMs });
  const collectors = [
    factsCollector(facts, emit),
    ...machineCollectors(machine),
    ...workloadCollectors(machine),
  ];
  const sources = [
    startSampler(collectors, emit, { everyMs }),
    startSockets(machine, emit),
    startChecks({ settings, link, emit }),
  ];
  const shipsLogs = settings.logs.containers.length + settings.logs.units.length > 0;
  const logs = shipsLogs ? import('./logs/start').then(({ startLogs }) => startLogs(settings, link)) : null;
  return {
    async stop() {
      await Promise.all(sources.map((source) => source.stop()));
      await Promise.all([delivery.stop(), logs?.then((running) => running.stop())]);
      link.close();
    },
  };
}

import type { Collector, Machine } from '../collector';
import { containerCollector } from './containers';
import { unitCollector } from './units';

export { DEFAULT_SOCKETS } from './sockets';

export function workloadCollectors(machine: Machine): Collector[] {
  return [containerCollector(machine), unitCollector(machine)];
}

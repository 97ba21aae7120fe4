import type { Collector, Machine } from '../collector';
import { containerCollector } from './containers';
import { unitCollector } from './units';

export function workloadCollectors(machine: Machine): Collector[] {
  return [containerCollector(machine), unitCollector(machine)];
}

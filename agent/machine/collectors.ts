import type { Collector, Machine } from '../collector';
import { cpuCollector, loadCollector } from './cpu';
import { diskCollector } from './disks';
import { gpuCollector } from './gpus';
import { ioCollector } from './io';
import { memoryCollector, oomCollector } from './memory';
import { networkCollector } from './network';
import { pressureCollector } from './pressure';
import { temperatureCollector } from './temperatures';

export function machineCollectors(machine: Machine): Collector[] {
  return [
    cpuCollector,
    loadCollector,
    memoryCollector,
    pressureCollector,
    oomCollector,
    diskCollector,
    ioCollector,
    networkCollector,
    temperatureCollector,
    gpuCollector,
  ].map((create) => create(machine));
}

import { Counter, Gauge, Registry, type CounterConfiguration, type GaugeConfiguration } from 'prom-client';
import { processWide } from './process-wide';

/** This process's figures about kogut itself. */
export const registry = processWide('metrics', () => new Registry());

export function counter<Label extends string>(config: CounterConfiguration<Label>): Counter<Label> {
  return processWide(config.name, () => new Counter({ ...config, registers: [registry] }));
}

export function gauge<Label extends string>(config: GaugeConfiguration<Label>): Gauge<Label> {
  return processWide(config.name, () => new Gauge({ ...config, registers: [registry] }));
}

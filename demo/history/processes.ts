import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { SERVICES, type Plan } from '../plan';
import { generatedResource, nanos, pairs, postOtlp } from './otlp';
import { randomFrom } from './random';

const STEP_MS = MINUTE / 2;
const CUMULATIVE = 2;

/** Memory, CPU and event loop of each service, at the figures that it has live on a quiet machine. */
export async function generateProcesses({ from, to }: TimeRange, plan: Plan, token: string): Promise<void> {
  const random = randomFrom(5);
  const times = Array.from({ length: (to - from) / STEP_MS }, (_, index) => from + (index + 1) * STEP_MS);
  const near = (usual: number, spread: number) => () => usual * (1 + spread * (random() - random()));
  const points = (next: () => number, attributes = {}) =>
    times.map((ts) => ({ timeUnixNano: nanos(ts), asDouble: next(), attributes: pairs(attributes) }));
  const gauge = (name: string, unit: string, next: () => number) => ({
    name,
    unit,
    gauge: { dataPoints: points(next) },
  });

  function cpuPoints(mode: string, cores: number) {
    let seconds = 0;
    return points(() => (seconds += (near(cores, 0.4)() * STEP_MS) / SECOND), { 'cpu.mode': mode });
  }

  const resourceMetrics = SERVICES.map((service) => {
    const dataPoints = [...cpuPoints('user', 0.007), ...cpuPoints('system', 0.001)];
    const ofProcess = [
      gauge('process.memory.usage', 'By', near(70e6, 0.04)),
      {
        name: 'process.cpu.time',
        unit: 's',
        sum: { dataPoints, isMonotonic: true, aggregationTemporality: CUMULATIVE },
      },
    ];
    const ofRuntime = [
      gauge('nodejs.eventloop.delay.p99', 's', near(0.021, 0.04)),
      gauge('nodejs.eventloop.utilization', '1', near(0.005, 0.4)),
    ];
    return {
      resource: generatedResource(service),
      scopeMetrics: [
        { scope: { name: 'shop' }, metrics: ofProcess },
        { scope: { name: '@opentelemetry/instrumentation-runtime-node' }, metrics: ofRuntime },
      ],
    };
  });
  await postOtlp(plan, token, 'metrics', { resourceMetrics });
}

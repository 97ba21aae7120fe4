import type { Sample } from '@/lib/hosts/frames/fields';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { RecordedMetric, Recording } from '../causes/recording';
import type { Dice } from './dice';
import { effectsOn, isDown, leaked, pausedShare, surgeAt, type Plot } from './plot';
import type { Part } from './system';

const GIB = 2 ** 30;
const HISTORY_MS = 30 * MINUTE;
const AGENT_STEP_MS = 15 * SECOND;

function momentsOf({ end }: Plot, stepMs: number, dice: Dice): number[] {
  const first = -HISTORY_MS + dice.whole(0, stepMs);
  return Array.from({ length: Math.ceil((end - first) / stepMs) }, (_, index) => first + index * stepMs);
}

function metricsOfService(plot: Plot, part: Part, stepMs: number, dice: Dice): RecordedMetric[] {
  const [cores, bytes] = [dice.pick([0.5, 1, 2]), dice.pick([0.5, 1, 2]) * GIB];
  const [usualCpu, usualMemory] = [dice.scale(0.02, 0.3), dice.between(0.15, 0.45)];
  const sawMs = dice.between(1, 6) * MINUTE;
  let [collecting, collections] = [0, 0];
  const readings = momentsOf(plot, stepMs, dice).flatMap((at) => {
    const effects = effectsOn(plot, part, at);
    if (effects.some((effect) => isDown(effect, at))) return [];
    const most = (of: (effect: (typeof effects)[number]) => number) => Math.max(0, ...effects.map(of));
    const paused = most((effect) => pausedShare(effect, at));
    const working = dice.around(usualCpu * surgeAt(plot, at), 0.25) * (dice.chance(0.02) ? 2.5 : 1);
    const held = usualMemory + (0.88 - usualMemory) * most((effect) => leaked(effect, at));
    collecting += (stepMs / SECOND) * (dice.around(0.004, 0.4) + paused / 2);
    collections += dice.whole(2, 6);
    return {
      at,
      cpu:
        cores *
        Math.min(
          1,
          Math.max(
            working + paused / 2,
            dice.around(
              most(({ cpu }) => cpu ?? 0),
              0.03,
            ),
          ),
        ),
      memory: bytes * (held + (0.08 * ((at + HISTORY_MS) % sawMs)) / sawMs),
      restarts: most(({ crashes, from }) => (crashes ? Math.ceil((at - from) / crashes.everyMs) : 0)),
      gc: [collecting, collections] as const,
    };
  });
  const metric = (
    name: string,
    unit: string,
    of: (reading: (typeof readings)[number]) => readonly [number, number?],
  ): RecordedMetric => ({
    service: part.name,
    name,
    unit,
    points: readings.map((reading) => [reading.at, ...of(reading)]),
  });
  return [
    metric('container.cpu.usage', '{cpu}', ({ cpu }) => [cpu]),
    metric('container.memory.usage', 'By', ({ memory }) => [memory]),
    metric('k8s.container.cpu_limit', '{cpu}', () => [cores]),
    metric('k8s.container.memory_limit', 'By', () => [bytes]),
    metric('k8s.container.restarts', '{restart}', ({ restarts }) => [restarts]),
    metric('jvm.gc.duration', 's', ({ gc }) => gc),
  ];
}

function sampleOf(usualBusy: number, lacks: string | null, dice: Dice): Sample {
  const level = (resource: string, sick: number, usual: number) =>
    Math.min(100, lacks === resource ? dice.around(sick, 0.02) : dice.around(usual, 0.2));
  const [busy, size] = [level('cpu', 98, usualBusy), 32 * GIB];
  const used = size * (lacks === 'memory' ? 0.98 : dice.around(0.5, 0.01));
  return {
    cpu: { busy, user: 0.8 * busy, system: 0.2 * busy, iowait: level('disk', 45, 1), steal: 0 },
    memory: { size, used, cached: (size - used) / 2 },
    pressure: { cpu: level('cpu', 70, 2), memory: level('memory', 40, 0.1), io: level('disk', 70, 1) },
    io: [{ device: 'nvme0n1', read: 2e5, written: 3e6, busy: level('disk', 99, 5) }],
  };
}

/** The metrics of every service, and the agent's samples of every host. */
export function figuresOf(plot: Plot, dice: Dice): Pick<Recording, 'metrics' | 'hosts'> {
  const { services, sends } = plot.system;
  if (!sends.metrics) return { metrics: [] };
  const stepMs = dice.pick([15, 30, 60]) * SECOND;
  const hosts = [...new Set(services.map(({ host }) => host))].map((name) => {
    const usualBusy = dice.between(10, 50);
    const lacksAt = (at: number) =>
      plot.sickHost?.name === name && at >= plot.onset ? plot.sickHost.lacks : null;
    return {
      name,
      services: services.filter(({ host }) => host === name).map((part) => part.name),
      samples: momentsOf(plot, AGENT_STEP_MS, dice).map((at): [number, Sample] => [
        at,
        sampleOf(usualBusy, lacksAt(at), dice),
      ]),
    };
  });
  return { hosts, metrics: services.flatMap((part) => metricsOfService(plot, part, stepMs, dice)) };
}

import { SECOND } from '@/lib/platform/duration';
import type { Dice } from './dice';
import type { Effect, Plot } from './plot';
import { reachOf, type Endpoint, type Instruments } from './system';

/** A fault that touches fewer requests of the entry would be nobody's incident. */
const LEAST_REQUESTS = 12;
const BUGS = [
  "TypeError: Cannot read properties of undefined (reading 'total')",
  'java.lang.IllegalStateException: no handler for state PENDING',
  "KeyError: 'currency'",
  'panic: runtime error: index out of range [3] with length 3',
];

interface Fault {
  /** What a system must send for anybody to tell. */
  needs?: keyof Instruments;
  strikes(endpoint: Endpoint, plot: Plot): boolean;
  /** It may hold for one endpoint, or for some requests only. */
  canBePartial?: boolean;
  /** Returns the culprit where that is not the struck part. */
  inject(struck: Effect, plot: Plot, dice: Dice): string | void;
}

const isService = ({ part }: Endpoint) => part.kind === 'service';
const isCallee = (endpoint: Endpoint, { system }: Plot) =>
  endpoint.part !== system.services[0] && (isService(endpoint) || system.sends.clientSpans);
const isCalledService = (endpoint: Endpoint, plot: Plot) => isService(endpoint) && isCallee(endpoint, plot);
const delay = (dice: Dice) => dice.scale(100, 2000);
const starved = (dice: Dice) => ({ slowsBy: dice.between(3, 10), addsMs: dice.scale(40, 400) });
const does = (effect: (dice: Dice) => Partial<Effect>) => (struck: Effect, plot: Plot, dice: Dice) =>
  void plot.effects.push({ ...struck, ...effect(dice) });

export const FAULTS: Record<string, Fault> = {
  errors: { strikes: isService, canBePartial: true, inject: does((dice) => ({ throws: dice.pick(BUGS) })) },
  'own-latency': {
    strikes: (endpoint, plot) =>
      isService(endpoint) || (endpoint.part.kind === 'outside' && isCallee(endpoint, plot)),
    canBePartial: true,
    inject: does((dice) => ({ addsMs: delay(dice) })),
  },
  'network-delay': {
    needs: 'clientSpans',
    strikes: isCalledService,
    inject: does((dice) => ({ networkMs: delay(dice) })),
  },
  'dead-callee': { strikes: isCallee, inject: does(() => ({ isDead: true })) },
  'hanging-callee': { strikes: isCallee, canBePartial: true, inject: does(() => ({ hangs: true })) },
  'slow-query': {
    needs: 'clientSpans',
    strikes: ({ part }) => part.kind === 'database',
    canBePartial: true,
    inject: does((dice) => ({ addsMs: delay(dice) })),
  },
  'cpu-saturation': { strikes: isService, inject: does((dice) => ({ ...starved(dice), cpu: 0.98 })) },
  'memory-leak': {
    strikes: isService,
    inject(struck, plot, dice) {
      const fillMs = dice.between(120, 900) * SECOND;
      const from = plot.onset - 0.8 * fillMs;
      plot.effects.push({ ...struck, from, leak: { fillMs, pauseMs: dice.scale(200, 1500) } });
    },
  },
  'restart-loop': {
    strikes: isCalledService,
    inject: does((dice) => ({
      crashes: { everyMs: dice.between(25, 50) * SECOND, downMs: dice.between(10, 20) * SECOND },
    })),
  },
  'bad-deploy': {
    strikes: isService,
    canBePartial: true,
    inject(struck, plot, dice) {
      plot.deploys.push([plot.onset - dice.between(0, 60) * SECOND, struck.part.name, dice.hex(8)]);
      plot.effects.push({
        ...struck,
        ...(dice.chance(0.6) ? { throws: dice.pick(BUGS) } : { addsMs: delay(dice) }),
      });
    },
  },
  'early-return': {
    needs: 'clientSpans',
    strikes: ({ stages }) => stages.flat().some(({ chance }) => chance === 1),
    inject: does(() => ({ returnsEarly: true })),
  },
  'traffic-surge': {
    strikes: isService,
    inject(struck, plot, dice) {
      plot.surge = dice.between(3, 6);
      plot.effects.push({ ...struck, ...starved(dice), cpu: 0.95 });
      return plot.system.services[0]!.name;
    },
  },
  'sick-host': {
    needs: 'metrics',
    strikes: isService,
    inject({ part: { host }, from }, plot, dice) {
      plot.sickHost = { name: host, lacks: dice.pick(['cpu', 'memory', 'disk'] as const) };
      for (const part of plot.system.services.filter((service) => service.host === host))
        plot.effects.push({ part, from, ...starved(dice) });
      return host;
    },
  },
};

/** Adds a fault to the plot. It returns null when no part of this system is both fit and busy enough. */
export function injectFault(name: string, plot: Plot, dice: Dice) {
  const fault = FAULTS[name]!;
  const share = fault.canBePartial && dice.chance(0.5) ? dice.between(0.15, 0.7) : 1;
  const requests = (share * plot.perSecond * (plot.end - plot.onset)) / SECOND;
  const targets = [...reachOf(plot.system, ({ isTolerated }) => !isTolerated)].flatMap(([endpoint, reach]) =>
    fault.strikes(endpoint, plot) && reach * requests >= LEAST_REQUESTS ? endpoint : [],
  );
  if (targets.length === 0) return null;
  const target = dice.pick(targets);
  const isNarrow = name === 'early-return' || (fault.canBePartial && dice.chance(0.5));
  const struck = { part: target.part, from: plot.onset, share, endpoint: isNarrow ? target : undefined };
  const culprit = fault.inject(struck, plot, dice) ?? target.part.name;
  const where = `${target.part.name}${isNarrow ? ` (${target.name})` : ''}`;
  return { culprit, story: `${name} in ${where}, ${Math.round(share * 100)}% of requests` };
}

import { MINUTE, SECOND } from '@/lib/platform/duration';
import type { Recording } from '../causes/recording';
import { addDecoys } from './decoys';
import { diceFrom, type Dice } from './dice';
import { FAULTS, injectFault } from './faults';
import { figuresOf } from './figures';
import type { Plot } from './plot';
import { actOut } from './requests';
import { randomSystem, reachOf, type Instruments } from './system';

/** Keeps a case to about a second. Busy systems are thus small or briefly watched. */
const MOST_SPANS = 40_000;

function randomPlot(dice: Dice, needs?: keyof Instruments): Plot {
  const sends = { logs: dice.chance(0.8), metrics: dice.chance(0.8), clientSpans: dice.chance(0.85) };
  const system = randomSystem(dice, { ...sends, ...(needs && { [needs]: true }) });
  const [baselineMs, troubleMs] = [dice.scale(1, 15) * MINUTE, dice.scale(1, 5) * MINUTE];
  const spansEach = 2 * [...reachOf(system).values()].reduce((sum, reach) => sum + reach);
  const affordable = MOST_SPANS / spansEach / ((baselineMs + troubleMs) / SECOND);
  // The window opens well before the fault, or somewhat after it has begun.
  const onset = Math.round(dice.between(-30 * SECOND, Math.min(baselineMs, 3 * MINUTE)));
  return {
    system,
    start: onset - baselineMs,
    end: Math.round(onset + troubleMs),
    onset,
    perSecond: Math.max(0.5, Math.min(dice.scale(0.5, 30), affordable)),
    effects: [],
    deploys: [],
  };
}

function settingOf({ system, perSecond, start, onset, end }: Plot): string {
  const seconds = (ms: number) => `${Math.round(ms / SECOND)} s`;
  const lacking = Object.entries(system.sends).flatMap(([what, isSent]) => (isSent ? [] : `no ${what}`));
  const times = `from ${seconds(start)}, onset ${seconds(onset)}, to ${seconds(end)}`;
  return [`${system.services.length} services`, `${perSecond.toFixed(1)}/s`, times, ...lacking].join(', ');
}

/** The same seed gives the same recording. Every third is healthy, and the others take the faults in turn. */
export function simulate(seed: number): Recording {
  const dice = diceFrom(seed);
  const names = Object.keys(FAULTS);
  const fault = seed % 3 === 0 ? 'healthy' : names[seed % names.length]!;
  for (;;) {
    const plot = randomPlot(dice, FAULTS[fault]?.needs);
    const truth = fault === 'healthy' ? { culprit: null, story: fault } : injectFault(fault, plot, dice);
    if (!truth) continue;
    return {
      entry: plot.system.services[0]!.name,
      culprit: truth.culprit,
      fault,
      story: [truth.story, ...addDecoys(plot, dice), settingOf(plot)].join('; '),
      durationMs: plot.end,
      deploys: plot.deploys,
      ...actOut(plot, dice),
      ...figuresOf(plot, dice),
    };
  }
}

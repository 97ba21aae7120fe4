import { SECOND } from '@/lib/platform/duration';
import type { Dice } from './dice';
import type { Plot } from './plot';
import type { Part } from './system';

const CHATTER = [
  { severity: 'WARN', text: 'option `legacy_ids` is deprecated, used by client' },
  { severity: 'ERROR', text: 'could not export usage report, will retry: attempt' },
  { severity: 'INFO', text: 'reindexed batch' },
];

/** Loud, and harmless. */
const DECOYS: Record<string, (part: Part, from: number, plot: Plot, dice: Dice) => unknown> = {
  'busy neighbour': (part, from, { effects }, dice) =>
    effects.push({ part, from, cpu: dice.between(0.6, 0.95) }),
  'innocent deploy': (part, from, { deploys }, dice) => deploys.push([from, part.name, dice.hex(8)]),
  'noisy log': (part, from, { effects }, dice) =>
    effects.push({ part, from, chatter: { ...dice.pick(CHATTER), everyMs: dice.scale(100, 2000) } }),
  'shifted mix': (_part, from, plot, dice) =>
    (plot.shift = { from, mix: plot.system.mix.map((share) => share * dice.scale(0.4, 2.5)) }),
};

/** Adds some decoys near the onset, in services that the fault left alone, and names them. */
export function addDecoys(plot: Plot, dice: Dice): string[] {
  const innocent = plot.system.services.filter(
    (part) => !plot.effects.some((effect) => effect.part === part),
  );
  return Object.entries(DECOYS).flatMap(([name, add]) => {
    if (innocent.length === 0 || !dice.chance(0.4)) return [];
    const [part, from] = [dice.pick(innocent), plot.onset + dice.between(-60, 20) * SECOND];
    add(part, from, plot, dice);
    return `${name}${name === 'shifted mix' ? '' : ` in ${part.name}`} at ${Math.round(from / SECOND)} s`;
  });
}

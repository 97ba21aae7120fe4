import { shareOf, type Proportion } from './proportions';

/** A delay that a person can feel. */
export const FELT_MS = 100;
const FEWEST = { felt: 5, slight: 30 };

/**
 * Whether these slow requests are of practical size, however unlikely by chance. A busy machine
 * holds up a few in a row by some tens of milliseconds, so a slight delay must touch most of many.
 */
export const isNoticeable = (slow: Proportion, addedMs: number) =>
  addedMs >= FELT_MS ? slow.hits >= FEWEST.felt : slow.hits >= FEWEST.slight && shareOf(slow) >= 0.5;

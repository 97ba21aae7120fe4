import { burnOf, type Count, type Objective } from './objectives';
import type { Windows } from './windows';

const PACES = [
  { long: '1h', short: '5m', above: 14.4 },
  { long: '6h', short: '15m', above: 6 },
] as const;
export type Pace = (typeof PACES)[number];

const LEAST_BAD = { long: 5, short: 3 };
/** Fewer good requests than this may be luck. */
const LEAST_TO_RECOVER = 10;

const burnsAbove = (objective: Objective, count: Count, rate: number) =>
  (burnOf(objective, count) ?? 0) > rate;

export const overspends = (objective: Objective, count: Count) => burnsAbove(objective, count, 1);

/** The pace that sets an alert. Trouble that was over five minutes ago, as in a replay, sets none. */
export function alarmingPace(objective: Objective, windows: Windows): Pace | undefined {
  if (!overspends(objective, windows['5m'])) return undefined;
  return PACES.find(
    ({ long, short, above }) =>
      windows[long].bad >= LEAST_BAD.long &&
      windows[short].bad >= LEAST_BAD.short &&
      burnsAbove(objective, windows[long], above) &&
      burnsAbove(objective, windows[short], above),
  );
}

/** Whether an alert that is set stays. It takes half the pace, so that hovering at one does not flap. */
export function stillBurns(objective: Objective, windows: Windows): boolean {
  const recent = windows['5m'];
  if (recent.total >= LEAST_TO_RECOVER && !overspends(objective, recent)) return false;
  return PACES.some(({ short, above }) => burnsAbove(objective, windows[short], above / 2));
}

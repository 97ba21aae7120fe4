/** One series in breach. */
export interface Timer {
  since: number;
  firing: boolean;
}

/** The state machine of the worker and the preview: none, pending, firing, and none again. */
export function advance(timer: Timer | undefined, breached: boolean, at: number, forMs: number) {
  if (!breached) return undefined;
  const since = timer?.since ?? at;
  const firing = timer?.firing === true || at - since >= forMs;
  return timer?.firing === firing ? timer : { since, firing };
}

/** Runs one series of a range query through it. `breaches` are the steps at which it has a point. */
export function replay(
  breaches: ArrayLike<number>,
  { start, end, stepMs }: { start: number; end: number; stepMs: number },
  forMs: number,
  timer?: Timer,
) {
  const firings: { firedAt: number; clearedAt: number | null }[] = [];
  for (let at = start, next = 0; at <= end; at += stepMs) {
    const breached = breaches[next] === at;
    if (breached) next++;
    const wasFiring = timer?.firing;
    timer = advance(timer, breached, at, forMs);
    if (timer?.firing && !wasFiring) firings.push({ firedAt: at, clearedAt: null });
    if (!timer && firings.at(-1)?.clearedAt === null) firings.at(-1)!.clearedAt = at;
  }
  return { timer, firings };
}

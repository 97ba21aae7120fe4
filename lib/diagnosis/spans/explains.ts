import type { Request, Sample } from './readings';

/** A request that took less than this many times its usual time is no part of a slowdown. */
const SLOW_FACTOR = 1.25;

const lateMs = ({ top, usualMs }: Request) =>
  top.span.durationMs > usualMs * SLOW_FACTOR ? top.span.durationMs - usualMs : 0;

/**
 * The share of the subject's failed requests, or of its added time, that a finding accounts for.
 * `part` gives the time that it added to each request that it touched.
 */
export function explainedBy({ requests, symptom }: Sample, part: Map<Request, number>): number | null {
  if (symptom.kind !== 'errors' && symptom.kind !== 'latency') return null;
  const byErrors = symptom.kind === 'errors';
  const harmOf = (request: Request) => (byErrors ? Number(request.top.span.failed) : lateMs(request));
  const harmed = requests.filter(
    (request) => request.ts >= symptom.during.from && request.ts <= symptom.during.to && harmOf(request) > 0,
  );
  let [explained, whole] = [0, 0];
  for (const request of harmed) {
    const harm = harmOf(request);
    whole += harm;
    if (part.has(request)) explained += byErrors ? 1 : Math.min(harm, Math.max(0, part.get(request)!));
  }
  return whole > 0 ? explained / whole : null;
}

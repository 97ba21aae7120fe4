import type { Evidence } from '@/lib/incidents/cause';
import type { TimeRange } from '@/lib/platform/range';

/** Pages that show the latest hours unless they are told a time. */
const CHARTED = /^\/(checks|hosts|services|analytics)\/[^?]*$/;

/** A diagnosis is also read days later, when its links must still open on the time that it speaks of. */
export function linkedToTime(evidence: Evidence, { from, to }: TimeRange): Evidence {
  const { link } = evidence;
  if (!link || !CHARTED.test(link.path)) return evidence;
  return {
    ...evidence,
    link: { ...link, path: `${link.path}?from=${Math.floor(from)}&to=${Math.ceil(to)}` },
  };
}

import type { Cover } from '@/lib/holds/read';
import type { Case, CoverOf } from './case';

const HOLD_NOUNS = { silence: 'a silence', maintenance: 'maintenance' };

/** An incident is held only while all of its failing services are, so the first to end counts. */
function coverOfAll(covers: (Cover | null)[]): Cover | null {
  return covers.reduce((first, next) => first && next && (next.until < first.until ? next : first));
}

/** Notes which hold keeps an incident quiet, and returns whether one does. */
export function applyHolds(each: Case, coverOf: CoverOf): boolean {
  const { row } = each;
  const cover = coverOfAll(each.members.map(coverOf));
  // What is held back is not owed afterwards, unless it lasts.
  if (cover) row.news = null;
  if (row.resolvedAt !== null) {
    row.heldBy = null;
    return cover !== null;
  }
  if (cover && cover.id !== row.heldBy?.id) {
    each.record('held', { title: `Held by ${HOLD_NOUNS[cover.kind]}`, detail: cover.reason });
  }
  if (!cover && row.heldBy) {
    each.record('unheld', { title: 'No longer held' });
    each.resumes = true;
  }
  row.heldBy = cover;
  if (cover) each.lookAgainAt(cover.until);
  return cover !== null;
}

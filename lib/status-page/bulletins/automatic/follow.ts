import { eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import type { Observed } from '../../public-state';
import { addUpdate, setBulletin } from '../rows';
import { bulletins, bulletinUpdates } from '../schema';
import { AUTOMATIC_TEXTS } from '../wording';
import type { Followed } from './load';

const SETTLES_MS = MINUTE;
/** A person who says "monitoring" expects that to stand for a while. */
const SETTLES_AFTER_PERSON_MS = 15 * MINUTE;
const SETTLES_AT_MOST_MS = HOUR;
/** An end that no worker was there to tell for this long is not mailed. */
const OLD_NEWS_MS = HOUR;

const isTakenOver = ({ written }: Followed) => written === 'investigating' || written === 'identified';

function settlingMs({ longestGapMs, written }: Followed): number {
  const least = written === 'monitoring' ? SETTLES_AFTER_PERSON_MS : SETTLES_MS;
  return Math.min(SETTLES_AT_MOST_MS, Math.max(least, 2 * longestGapMs));
}

async function relapse(tx: Database, { id, latest, longestGapMs }: Followed, healthySince: number) {
  const gapMs = Math.min(now() - healthySince, SETTLES_AT_MOST_MS);
  await setBulletin(tx, id, { healthySince: null, longestGapMs: Math.max(longestGapMs, gapMs) });
  // Withdrawn rather than answered, so that flapping does not lengthen the page.
  if (latest?.status === 'monitoring' && !latest.byPerson) {
    await tx.delete(bulletinUpdates).where(eq(bulletinUpdates.id, latest.id));
  }
}

async function whileFailing(tx: Database, bulletin: Followed, failing: Observed[]): Promise<boolean> {
  const { id, healthySince, resolvedAt, impact, written } = bulletin;
  if (healthySince !== null) await relapse(tx, bulletin, healthySince);
  const hasOutage = failing.some(({ outageSince, inMaintenance }) => outageSince !== null && !inMaintenance);
  if (resolvedAt !== null || impact === 'outage' || !hasOutage) return healthySince !== null;
  await setBulletin(tx, id, { impact: 'outage' });
  const status = written === 'identified' ? written : 'investigating';
  await addUpdate(tx, id, { status, text: AUTOMATIC_TEXTS.worse, notify: true });
  return true;
}

async function whileHealthy(tx: Database, bulletin: Followed): Promise<boolean> {
  const { id, healthySince, resolvedAt, latest } = bulletin;
  const isOpen = resolvedAt === null;
  if (isOpen && isTakenOver(bulletin)) return false;
  if (healthySince === null) {
    await setBulletin(tx, id, { healthySince: now() });
    if (isOpen && latest?.status !== 'monitoring') {
      await addUpdate(tx, id, { status: 'monitoring', text: AUTOMATIC_TEXTS.recovering, notify: false });
    }
    return true;
  }
  const overdueMs = now() - healthySince - settlingMs(bulletin);
  if (overdueMs < 0) return false;
  await setBulletin(tx, id, { watched: false, healthySince: null, resolvedAt: resolvedAt ?? healthySince });
  if (bulletin.deleted) await tx.delete(bulletins).where(eq(bulletins.id, id));
  if (isOpen) {
    const notify = overdueMs < OLD_NEWS_MS;
    await addUpdate(tx, id, { status: 'resolved', text: AUTOMATIC_TEXTS.resolved, notify });
  }
  return true;
}

/** Brings a watched bulletin up to date with its services. Resolves to whether anything changed. */
export function follow(tx: Database, bulletin: Followed, services: Observed[]): Promise<boolean> {
  const failing = services.filter(
    ({ id, outageSince, degradedSince }) =>
      (outageSince ?? degradedSince) !== null && bulletin.serviceIds.includes(id),
  );
  return failing.length > 0 ? whileFailing(tx, bulletin, failing) : whileHealthy(tx, bulletin);
}

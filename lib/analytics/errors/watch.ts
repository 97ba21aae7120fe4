import { and, eq, inArray, isNull } from 'drizzle-orm';
import { MOST_WARNINGS_A_DAY, NEW_MS } from '@/lib/incidents/new-errors';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { storable } from '@/lib/platform/database/storable';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { retentionSetting } from '@/lib/platform/server-settings';
import { inSnapshot, inTurn } from '@/lib/platform/storage/transactions';
import { sites, type Site } from '../sites/schema';
import { coverOf } from '../tiers/cover';
import { countTraffic } from '../traffic/count-traffic';
import type { ErrorRow } from './contracts';
import { errorQueue } from './fold';
import { errorsIn } from './list';
import { errorWarnings } from './schema';
import { reviewWarnings, WARNINGS_LOCK, WINDOW_MS } from './warnings';

const LEAST_VISITORS = 10;
const LEAST_SHARE = 0.05;
/** So many visitors would almost surely have met an error of that share, had it been there. */
const WITNESSES = 100;

async function visitorsOf(site: Site, from: number, to: number): Promise<number> {
  return (await countTraffic([site], { from, to }))?.visitors ?? 0;
}

function detailOf({ visitors, message, place, deploy }: ErrorRow): string {
  const after = deploy ? `, and was first seen after deploy ${deploy.version}` : '';
  const at = place ? ` at ${storable(place, 200)}` : '';
  return `It hit ${visitors} visitors within ${WINDOW_MS / MINUTE} minutes${after}. Their browsers said: “${storable(message, 200)}”${at}`;
}

async function findWidespread(site: Site): Promise<ErrorRow[]> {
  const window = { from: now() - WINDOW_MS, to: now() + 1 };
  const recent = await inSnapshot(async (snapshot) =>
    errorsIn(snapshot, site, await coverOf(snapshot, window)),
  );
  const least = Math.max(LEAST_VISITORS, LEAST_SHARE * (await visitorsOf(site, window.from, window.to)));
  const warned = await db().select().from(errorWarnings).where(eq(errorWarnings.siteId, site.id));
  const candidates = recent
    .filter(({ visitors, firstSeen }) => visitors >= least && firstSeen > now() - NEW_MS)
    .filter(({ id, lastSeen }) => lastSeen > window.from && !warned.some(({ groupId }) => groupId === id))
    .sort((a, b) => b.firstSeen - a.firstSeen);
  const keptFrom = now() - (await retentionSetting.read()).pageViewsMs;
  // Newest first: once one is from the site's first hours, so are the rest.
  const witnessed = new Set<ErrorRow>();
  for (const error of candidates.slice(0, 2 * MOST_WARNINGS_A_DAY)) {
    const from = Math.max(keptFrom, error.firstSeen - 7 * DAY);
    if ((await visitorsOf(site, from, error.firstSeen - HOUR)) < WITNESSES) break;
    witnessed.add(error);
  }
  return [...witnessed].sort((a, b) => b.visitors - a.visitors);
}

/** Folds waiting errors, warns of new ones that hit many visitors, and clears the warnings that are over. */
export async function watchErrors(): Promise<void> {
  await errorQueue.drain();
  const [{ suspects, hasWarnings }] = await db().$client<[{ suspects: number[]; hasWarnings: boolean }]>`
    select exists (select from error_warnings) as "hasWarnings", array(
      select distinct site_id from error_groups
      where first_seen > ${now() - NEW_MS} and last_seen > ${now() - WINDOW_MS} and visitors >= ${LEAST_VISITORS}
        and id not in (select group_id from error_warnings)
    ) as suspects`;
  if (suspects.length === 0 && !hasWarnings) return;
  const found = new Map<Site, ErrorRow[]>();
  for (const site of await db()
    .select()
    .from(sites)
    .where(and(inArray(sites.id, suspects), isNull(sites.archivedAt)))) {
    found.set(site, await findWidespread(site));
  }
  await inTurn(WARNINGS_LOCK, async (tx) => {
    for (const [{ id: siteId, projectId }, errors] of found) {
      const room = MOST_WARNINGS_A_DAY - (await tx.$count(errorWarnings, eq(errorWarnings.siteId, siteId)));
      for (const error of errors.slice(0, room)) {
        await tx
          .insert(errorWarnings)
          .values({
            groupId: error.id,
            siteId,
            projectId,
            raisedAt: now(),
            detail: detailOf(error),
            open: true,
          })
          .onConflictDoNothing();
      }
    }
    await reviewWarnings(tx);
  });
}

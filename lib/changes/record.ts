import { and, arrayContains, desc, eq, gt, isNotNull, isNull, lte, type SQL } from 'drizzle-orm';
import { lock, type Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { invalidate } from '@/lib/platform/live/invalidate';
import { services } from '@/lib/services/schema';
import { API, tellsOf, type Change, type Report } from './report';
import { changes } from './schema';
import { DEFAULT_WATCH_MS } from './verdict';

type Place = Pick<Change, 'projectId' | 'serviceId'>;

export interface Recorded {
  id: string;
  isNew: boolean;
}

async function findKnown(tx: Database, { projectId, serviceId }: Place, report: Report) {
  const inPlace = and(
    eq(changes.projectId, projectId),
    serviceId ? eq(changes.serviceId, serviceId) : isNull(changes.serviceId),
    report.host ? eq(changes.host, report.host) : isNull(changes.host),
    report.version ? isNotNull(changes.version) : isNull(changes.version),
  );
  const matching = (condition: SQL) => tx.select().from(changes).where(and(inPlace, condition));
  const [told] = await matching(arrayContains(changes.events, [report.event]));
  if (told) return told;
  // Only neighbours count: with another deploy in between, the same version is a rollback.
  const neighbours = await matching(lte(changes.ts, report.ts))
    .orderBy(desc(changes.ts), desc(changes.serial))
    .limit(1)
    .unionAll(matching(gt(changes.ts, report.ts)).orderBy(changes.ts, changes.serial).limit(1));
  const gapTo = ({ ts }: Change) => Math.abs(ts - report.ts);
  return neighbours.sort((a, b) => gapTo(a) - gapTo(b)).find((neighbour) => tellsOf(report, neighbour));
}

function withReport(known: Change, report: Report): Partial<Change> {
  return {
    url: known.url ?? report.url,
    by: known.by ?? report.by,
    commit: known.commit ?? report.commit,
    ref: known.ref ?? report.ref,
    vercelProject: known.vercelProject ?? report.vercelProject,
    vercelDeployment: known.vercelDeployment ?? report.vercelDeployment,
    watchMs: known.verdict === 'pending' ? (report.watchMs ?? known.watchMs) : known.watchMs,
    events: [...new Set([...known.events, report.event])],
    senders: [...new Set([...known.senders, report.sender])],
    lastToldAt: Math.max(known.lastToldAt, report.ts),
  };
}

async function watchOf(tx: Database, { serviceId }: Place, { version, watchMs, ts }: Report) {
  if (!version || !serviceId) return {};
  const [service] = await tx
    .select({ watchMs: services.deployWatchMs })
    .from(services)
    .where(eq(services.id, serviceId));
  return {
    verdict: 'pending' as const,
    watchMs: watchMs ?? service?.watchMs ?? DEFAULT_WATCH_MS,
    judgeAt: ts,
  };
}

/** Stores what a report tells of, unless that is known; then it only fills in what was missing. */
export async function recordReport(tx: Database, place: Place, report: Report): Promise<Recorded> {
  await lock(tx, `changes ${place.projectId} ${place.serviceId}`);
  const known = await findKnown(tx, place, report);
  const id = known?.id ?? newId();
  // Retries must not prolong the time in which the next call is taken for one.
  if (known && report.sender === API && known.senders.includes(API)) return { id, isNew: false };
  if (known) await tx.update(changes).set(withReport(known, report)).where(eq(changes.id, id));
  else {
    const told = { events: [report.event], senders: [report.sender], lastToldAt: report.ts };
    const watch = await watchOf(tx, place, report);
    await tx.insert(changes).values({ ...report, ...place, ...watch, ...told, id });
  }
  await invalidate(tx, place.projectId, ['changes']);
  return { id, isNew: !known };
}

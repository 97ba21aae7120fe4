import { and, isNull, sql, type SQL } from 'drizzle-orm';
import { db, transaction } from '@/lib/platform/database/client';
import { countAccepted } from '@/lib/platform/storage/ingest-counts';
import type { Service } from '@/lib/services/find';
import { services } from '@/lib/services/schema';
import type { HookOutcome } from '../contracts';
import { recordReport } from '../record';
import type { Report } from '../report';
import { sameName } from './delivery';

export const ignored = (why: string): HookOutcome => ({ added: [], detail: `Nothing to mark: ${why}` });

/** Of every project, and in one order, so that two deliveries cannot deadlock. */
export function findServices(condition: SQL): Promise<Service[]> {
  return db()
    .select()
    .from(services)
    .where(and(condition, isNull(services.archivedAt)))
    .orderBy(services.id);
}

/** A repository's services. A Vercel project deploys only the one of its name, where there is one. */
export async function servicesOfRepo(repo: string, vercelName: string | null): Promise<Service[]> {
  const all = await findServices(sql`lower(${services.repo}) = lower(${repo})`);
  const named = all.filter(({ name }) => sameName(name, vercelName));
  return named.length > 0 ? named : all;
}

export async function feedServices(fed: Service[], report: Report): Promise<HookOutcome> {
  const added: string[] = [];
  await transaction(async (tx) => {
    for (const { id, projectId, name } of fed) {
      if ((await recordReport(tx, { projectId, serviceId: id }, report)).isNew) added.push(name);
    }
  });
  added.sort();
  countAccepted('deploy', added.length);
  const done = added.length > 0 ? `marked for ${added.join(', ')}` : 'was already marked';
  return { added, detail: `${report.title} ${done}` };
}

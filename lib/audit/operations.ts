import { and, desc, eq, inArray, lt, sql } from 'drizzle-orm';
import { findProject } from '@/lib/access/projects';
import { auditEntries } from '@/lib/access/schema';
import { db } from '@/lib/platform/database/client';
import { anyContains } from '@/lib/platform/database/search';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { listAudit } from './contracts';

const { id, actor, text, address, fields, projectId, project } = auditEntries;

/** A deleted project is found by the id or the name that it had. */
async function isOfProject(idOrName: string) {
  const found = await findProject(idOrName);
  return found ? eq(projectId, found.id) : sql`lower(${idOrName}) in (${projectId}, lower(${project}))`;
}

export const auditOperations: Operation[] = [
  implement(listAudit, async ({ query }, { caller }) => {
    const conditions = [
      caller.projectIds && inArray(projectId, caller.projectIds),
      query.actor && sql`lower(${actor}) = lower(${query.actor})`,
      query.inProject && (await isOfProject(query.inProject)),
      query.search && anyContains([actor, text, address, sql`${fields}::text`], query.search),
      query.before && lt(id, query.before),
    ];
    const found = await db()
      .select()
      .from(auditEntries)
      .where(and(...conditions.map((condition) => condition || undefined)))
      .orderBy(desc(id))
      .limit(query.limit + 1);
    const entries = found.slice(0, query.limit);
    return { entries, next: found.length > query.limit ? entries.at(-1)!.id : null };
  }),
];

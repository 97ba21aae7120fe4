import { inArray } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import { projects } from './schema';

/** The one row that a name found. In a view it may find one in each member, and then the caller must pick. */
export async function onlyOne<Row extends { projectId: string }>(
  database: Database,
  found: Row[],
  what: string,
): Promise<Row | undefined> {
  if (found.length < 2) return found[0];
  const ids = found.map(({ projectId }) => projectId);
  const owners = await database
    .select()
    .from(projects)
    .where(inArray(projects.id, ids))
    .orderBy(projects.name);
  const choices = owners.map(({ id, name }) => `project=${id} for ${name}`).join(', or ');
  throw new Problem(409, `several members of this view have the ${what}; ask with ${choices}`);
}

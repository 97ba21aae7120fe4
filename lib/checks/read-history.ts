import { and, desc, eq, gte, lt } from 'drizzle-orm';
import { excuseMaintenance } from '@/lib/holds/excuse';
import { db } from '@/lib/platform/database/client';
import type { Output } from '@/lib/platform/operations/contract';
import type { getCheckHistory } from './contracts';
import { failuresBefore } from './runs/failures';
import { checkChanges, type Check } from './schema';
import { titleOfFailure } from './wording';

type Page = Output<typeof getCheckHistory>;

/** `limit` changes, and any that share the last one's time. */
async function changesBefore(checkId: string, before: number | undefined, limit: number) {
  const isOlder = and(
    eq(checkChanges.checkId, checkId),
    before === undefined ? undefined : lt(checkChanges.ts, before),
  );
  const newestFirst = (where: typeof isOlder) =>
    db().select().from(checkChanges).where(where).orderBy(desc(checkChanges.ts), checkChanges.subject);
  const changes = await newestFirst(isOlder).limit(limit);
  const last = changes[limit - 1];
  return last ? newestFirst(and(isOlder, gte(checkChanges.ts, last.ts))) : changes;
}

async function itemsBefore(check: Check, before: number | undefined, limit: number): Promise<Page['items']> {
  const [changes, failures] = await Promise.all([
    changesBefore(check.id, before, limit),
    failuresBefore(check, before, limit),
  ]);
  const items = [
    ...changes.map((change) => ({ ...change, kind: 'change' as const, latencyMs: null })),
    ...failures.map((run) => ({ ...run, kind: 'failure' as const, title: titleOfFailure(run.status) })),
  ].sort((a, b) => b.ts - a.ts);
  const marked = await excuseMaintenance(items.map((item) => ({ ...item, check, excused: false })));
  return items.map((item, at) =>
    marked[at]!.excused ? { ...item, title: `${item.title}, during maintenance` } : item,
  );
}

/** A page never splits a timestamp, so that the next can begin with `before`. */
export async function readHistory(check: Check, before: number | undefined, limit: number): Promise<Page> {
  const found = await itemsBefore(check, before, limit + 1);
  const firstLeftOut = found[limit];
  if (!firstLeftOut) return { items: found, next: null };
  const items = found.filter(({ ts }) => ts > firstLeftOut.ts);
  if (items.length > 0) return { items, next: items.at(-1)!.ts };

  // The newest timestamp alone has more than fit.
  const { ts } = firstLeftOut;
  const hasOlder = (await itemsBefore(check, ts, 1)).length > 0;
  return { items: found.filter((item) => item.ts === ts), next: hasOlder ? ts : null };
}

import { now } from '@/lib/platform/clock';
import { db, lock, transaction } from '@/lib/platform/database/client';
import { DAY, HOUR } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';

/** For each service. Routes have their own room, which a scanner's made-up paths cannot use up. */
export const MOST_NAMES = { route: 1000, endpoint: 300, peer: 300 };
export type NameKind = keyof typeof MOST_NAMES;

const TRUSTED_MS = HOUR;
const RENEWED_AFTER_MS = DAY;
const KEPT_MS = 3 * DAY;

interface Known {
  seenAt: Map<string, number>;
  readAt: number;
}

const cache = processWide('span-tally-names', () => new Map<string, Known>());

function settles({ seenAt, readAt }: Known, kind: NameKind, names: string[]): boolean {
  const time = now();
  if (time - readAt > TRUSTED_MS) return false;
  return names.every((name) => {
    const seen = seenAt.get(name);
    return seen === undefined ? seenAt.size >= MOST_NAMES[kind] : time - seen < RENEWED_AFTER_MS;
  });
}

function register(serviceId: string, kind: NameKind, names: string[]): Promise<Known> {
  return transaction(async (tx) => {
    await lock(tx, `tally names of ${serviceId}`);
    const readAt = now();
    const rows = await tx.$client<{ name: string; seen_at: number }[]>`
      select name, seen_at from span_tally_names where service_id = ${serviceId} and kind = ${kind}`;
    const seenAt = new Map(rows.map((row) => [row.name, row.seen_at]));
    const admitted = names.filter(
      (name) => (seenAt.has(name) || seenAt.size < MOST_NAMES[kind]) && seenAt.set(name, readAt),
    );
    await tx.$client`
      insert into span_tally_names (service_id, kind, name, seen_at)
      select ${serviceId}, ${kind}, unnest(${admitted}::text[]), ${readAt}::bigint
      on conflict (service_id, kind, name) do update set seen_at = excluded.seen_at`;
    return { seenAt, readAt };
  });
}

/** Tells which of these distinct names there is room for. Every process gives the same answer. */
export async function admitNames(serviceId: string, kind: NameKind, names: string[]) {
  const key = `${kind} ${serviceId}`;
  let known = cache.get(key);
  if (!known || !settles(known, kind, names)) {
    known = await register(serviceId, kind, names);
    for (const [other, { readAt }] of cache) if (known.readAt - readAt > TRUSTED_MS) cache.delete(other);
    cache.set(key, known);
  }
  const { seenAt } = known;
  return (name: string) => seenAt.has(name);
}

export async function pruneNames(): Promise<void> {
  await db().$client`delete from span_tally_names where seen_at < ${now() - KEPT_MS}`;
}

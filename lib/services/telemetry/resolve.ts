import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';
import { describeSender, type Resource } from './describe';
import { registerSenders } from './register';

/** After this long, another process may have deleted or archived the service. */
const TRUSTED_MS = SECOND;
const REGISTERED_MS = 5 * MINUTE;
const MOST_CACHED = 50_000;

interface Entry {
  serviceId: string;
  registeredAt: number;
  confirmedAt: number;
}

const caches = processWide('senders', () => new WeakMap<Database, Map<string, Entry>>());

export function forgetSenders(): void {
  caches.delete(db());
}

/** Takes out the entries whose service is gone. */
async function confirm(entries: Map<string, Entry>): Promise<void> {
  const at = performance.now();
  const doubted = [...entries].filter(([, entry]) => at - entry.confirmedAt > TRUSTED_MS);
  if (doubted.length === 0) return;
  const rows = await db().$client<{ id: string }[]>`
    select id from services
    where id = any(${doubted.map(([, entry]) => entry.serviceId)}::text[]) and archived_at is null`;
  const live = new Set(rows.map(({ id }) => id));
  for (const [key, entry] of doubted) {
    if (live.has(entry.serviceId)) entry.confirmedAt = at;
    else entries.delete(key);
  }
}

/** The id of the service behind each OTLP resource. Unknown ones are created. */
export async function resolveServices(projectId: string, resources: Resource[]): Promise<string[]> {
  const cache = caches.get(db()) ?? new Map<string, Entry>();
  caches.set(db(), cache);
  const senders = resources.map(describeSender);
  const keys = senders.map((sender) => projectId + JSON.stringify(sender));
  const entries = new Map<string, Entry>();
  for (const key of keys) {
    const entry = cache.get(key);
    if (entry && Math.abs(now() - entry.registeredAt) < REGISTERED_MS) entries.set(key, entry);
  }
  await confirm(entries);

  const missing = new Map(keys.flatMap((key, i) => (entries.has(key) ? [] : [[key, senders[i]!] as const])));
  if (missing.size > 0) {
    const ids = await registerSenders(projectId, [...missing.values()]);
    if (cache.size + missing.size > MOST_CACHED) cache.clear();
    [...missing.keys()].forEach((key, i) => {
      const entry = { serviceId: ids[i]!, registeredAt: now(), confirmedAt: performance.now() };
      entries.set(key, entry);
      cache.set(key, entry);
    });
  }
  return keys.map((key) => entries.get(key)!.serviceId);
}

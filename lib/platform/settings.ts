import type { z } from 'zod';
import { db, type Database } from './database/client';
import { SECOND } from './duration';
import { settings } from './schema';

export interface Setting<T> {
  /** The stored value, at most two seconds old. */
  read(): Promise<T>;
  /** The stored value as this connection sees it now. */
  readFresh(database: Database): Promise<T>;
  write(database: Database, value: T): Promise<void>;
}

const CACHE_MS = 2 * SECOND;

// All settings in one query, since most requests need one of them.
const snapshots = new WeakMap<Database, { takenAt: number; values: Promise<Map<string, unknown>> }>();

async function loadAll(database: Database): Promise<Map<string, unknown>> {
  const rows = await database.select().from(settings);
  return new Map(rows.map((row) => [row.key, row.content.value]));
}

function cached(): Promise<Map<string, unknown>> {
  const pool = db();
  const snapshot = snapshots.get(pool);
  if (snapshot && performance.now() - snapshot.takenAt < CACHE_MS) return snapshot.values;
  const values = loadAll(pool);
  snapshots.set(pool, { takenAt: performance.now(), values });
  values.catch(() => snapshots.delete(pool));
  return values;
}

/** One value for the whole installation. The schema's default stands until something is written. */
export function defineSetting<Schema extends z.ZodType>(
  key: string,
  schema: Schema,
): Setting<z.output<Schema>> {
  // Hot routes read a setting for every request.
  const parsed = new WeakMap<Map<string, unknown>, z.output<Schema>>();
  return {
    async read() {
      const values = await cached();
      if (!parsed.has(values)) parsed.set(values, schema.parse(values.get(key)));
      return parsed.get(values)!;
    },
    readFresh: async (database) => schema.parse((await loadAll(database)).get(key)),
    async write(database, value) {
      const content = { value };
      await database
        .insert(settings)
        .values({ key, content })
        .onConflictDoUpdate({ target: settings.key, set: { content } });
      snapshots.delete(db());
    },
  };
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import journal from '@/drizzle/meta/_journal.json';
import { VERSION } from '@/lib/platform/version';
import { PACKAGE_ROOT } from '../package-root';
import type { Manifest } from './manifest';

/** The last migration of a database at this schema version, and the tables that kogut has there. */
export function levelAt(schemaVersion: number | null): { migration: string; tables: string[] } {
  if (schemaVersion === null) throw new Error('this database holds no kogut, so there is nothing to back up');
  const entry = journal.entries.find(({ when }) => when === schemaVersion);
  if (!entry) throw new Error(`the database has a migration that kogut ${VERSION} does not know`);
  const path = join(PACKAGE_ROOT, 'drizzle/meta', `${entry.tag.split('_')[0]}_snapshot.json`);
  const { tables } = JSON.parse(readFileSync(path, 'utf8')) as { tables: Record<string, { name: string }> };
  return { migration: entry.tag, tables: Object.values(tables).map(({ name }) => name) };
}

/** How many migrations make the schema that a backup's rows fit. */
export function migrationsBefore({ migration, kogut }: Manifest): number {
  const count = journal.entries.findIndex(({ tag }) => tag === migration) + 1;
  if (count === 0)
    throw new Error(
      `the backup's schema, of kogut ${kogut}, is newer than this kogut ${VERSION}; upgrade kogut`,
    );
  return count;
}

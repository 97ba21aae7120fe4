import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { getTableName, is } from 'drizzle-orm';
import { PgTable } from 'drizzle-orm/pg-core';
import { layoutOf } from '@/lib/platform/storage/layout';

const FOLDER = 'drizzle';

const listMigrations = () =>
  existsSync(FOLDER) ? readdirSync(FOLDER).filter((file) => file.endsWith('.sql')) : [];

async function loadTables(): Promise<Map<string, PgTable>> {
  const tables = new Map<string, PgTable>();
  for (const file of readdirSync('lib', { recursive: true, encoding: 'utf8' })) {
    if (basename(file) !== 'schema.ts') continue;
    const schema = (await import(pathToFileURL(resolve('lib', file)).href)) as Record<string, unknown>;
    for (const value of Object.values(schema)) if (is(value, PgTable)) tables.set(getTableName(value), value);
  }
  return tables;
}

function addLayouts(migration: string, tables: Map<string, PgTable>): string {
  return migration.replace(
    /^(CREATE TABLE "(\w+)" \(\n.*?\n\));/gms,
    (statement, create: string, name: string) => {
      const table = tables.get(name);
      if (!table) throw new Error(`no schema file exports the table of: ${statement}`);
      const { partitionBy, uncompressed = [] } = layoutOf(table);
      return [
        partitionBy ? `${create} PARTITION BY RANGE ("${partitionBy.column}");` : statement,
        ...uncompressed.map(
          (column) => `ALTER TABLE "${name}" ALTER COLUMN "${column}" SET STORAGE EXTERNAL;`,
        ),
      ].join('\n--> statement-breakpoint\n');
    },
  );
}

const tables = await loadTables();
const released = new Set(listMigrations());
execFileSync('npx', ['drizzle-kit', 'generate', ...process.argv.slice(2)], { stdio: 'inherit' });
for (const file of listMigrations()) {
  const path = join(FOLDER, file);
  if (!released.has(file)) writeFileSync(path, addLayouts(readFileSync(path, 'utf8'), tables));
}

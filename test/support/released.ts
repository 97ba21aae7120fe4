import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { expect } from 'vitest';
import { closeDatabase, transaction } from '@/lib/platform/database/client';
import { ROOT } from './process';
import { startWeb } from './web';

export const releasedPath = (name) => join(ROOT, 'test/released', name);
export const recordOf = (version) => JSON.parse(readFileSync(releasedPath(`${version}.json`), 'utf8'));

/** Web's own queries would deadlock with the dropping of its tables. */
export async function whileWebIsStopped(kogut, work) {
  await kogut.web.stop();
  await work();
  await closeDatabase();
  kogut.web = await startWeb();
  kogut.anonymous = kogut.client();
}

export function emptyDatabase() {
  return transaction((tx) => tx.$client.unsafe('drop schema public, drizzle cascade; create schema public'));
}

/** Puts back the database of a release, which had so many migrations. Returns the number of later ones. */
export async function putBack(version, migrationCount) {
  const migrations = readMigrationFiles({ migrationsFolder: join(ROOT, 'drizzle') });
  const released = migrations.slice(0, migrationCount);
  await transaction(async ({ $client: sql }) => {
    await sql.unsafe('drop schema public cascade; create schema public');
    await sql`delete from drizzle.__drizzle_migrations where created_at > ${released.at(-1).folderMillis}`;
    await sql.unsafe(released.flatMap((migration) => migration.sql).join('\n'));
    await sql.unsafe(readFileSync(releasedPath(`${version}.sql`), 'utf8'));
  });
  await closeDatabase();
  return migrations.length - migrationCount;
}

export async function expectRecordedAnswers(kogut, { credentials, reads }, when) {
  for (const { caller, path, body } of reads) {
    const answer = await kogut.client(credentials[caller]).get(path);
    expect.soft(answer.body, `${path} for ${caller}, ${when}`).toMatchObject(body);
  }
}

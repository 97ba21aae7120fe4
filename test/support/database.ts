import { randomBytes } from 'node:crypto';
import { afterAll, afterEach, beforeAll, beforeEach, inject } from 'vitest';
import { setClock } from '@/lib/platform/clock';
import { closeDatabase, connect } from '@/lib/platform/database/client';

async function onServer(work) {
  const admin = connect(inject('postgres').serverUrl, { max: 1 });
  await work(admin).finally(() => admin.end());
}

/** A migrated database of the caller's own. */
export async function createDatabase() {
  const { serverUrl, template } = inject('postgres');
  const name = `test_${randomBytes(6).toString('hex')}`;
  await onServer((sql) => sql`create database ${sql(name)} template ${sql(template)}`);
  return {
    name,
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    drop: () => onServer((sql) => sql`drop database ${sql(name)} with (force)`),
  };
}

/** Points this process at a fresh database: one for the file, or one for each test. */
export function useDatabase({ perTest = false } = {}) {
  let database;
  (perTest ? beforeEach : beforeAll)(async () => {
    database = await createDatabase();
    process.env.DATABASE_URL = database.url;
    process.env.KOGUT_SECRET = 'a secret that only the tests use';
  });
  (perTest ? afterEach : afterAll)(async () => {
    setClock(null);
    await closeDatabase();
    await database.drop();
  });
}

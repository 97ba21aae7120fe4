import { randomBytes } from 'node:crypto';
import { migrateDatabase } from '@/cli/database';
import { startPostgres } from '@/cli/postgres/server';
import { connect } from '@/lib/platform/database/client';
import { createFolder } from './process';

async function startOwnServer() {
  const folder = createFolder();
  const postgres = await startPostgres(folder.path, { fsync: 'off', shared_buffers: '128MB' });
  return { url: postgres.url, stop: () => postgres.stop().then(folder.remove) };
}

/** Migrates one template database, which every test file clones. */
export default async function setUp(project) {
  const ownServer = process.env.TEST_DATABASE_URL ? null : await startOwnServer();
  const serverUrl = ownServer?.url ?? process.env.TEST_DATABASE_URL;
  const template = `template_${randomBytes(6).toString('hex')}`;
  const admin = connect(serverUrl, { max: 1 });
  await admin`create database ${admin(template)}`;
  // A secret in the developer's shell must not become the template's.
  delete process.env.KOGUT_SECRET;
  delete process.env.DATABASE_DIRECT_URL;
  await migrateDatabase(Object.assign(new URL(serverUrl), { pathname: template }).href);
  project.provide('postgres', { serverUrl, template });
  return async () => {
    await admin`drop database ${admin(template)} with (force)`;
    await admin.end();
    await ownServer?.stop();
  };
}

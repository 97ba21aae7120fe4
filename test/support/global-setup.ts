import { randomBytes } from 'node:crypto';
import { drizzle } from 'drizzle-orm/postgres-js';
import { migrate } from 'drizzle-orm/postgres-js/migrator';
import { ensureDefaultProject } from '@/lib/access/projects';
import { connect } from '@/lib/platform/database/client';

/** Migrates one template database, which every test file clones. */
export default async function setUp(project) {
  const serverUrl = process.env.TEST_DATABASE_URL;
  const template = `template_${randomBytes(6).toString('hex')}`;
  const admin = connect(serverUrl, { max: 1 });
  await admin`create database ${admin(template)}`;
  const sql = connect(Object.assign(new URL(serverUrl), { pathname: template }).href, { max: 1 });
  await migrate(drizzle(sql), { migrationsFolder: 'drizzle' });
  await ensureDefaultProject(drizzle(sql, { casing: 'snake_case' }));
  await sql.end();
  project.provide('postgres', { serverUrl, template });
  return async () => {
    await admin`drop database ${admin(template)} with (force)`;
    await admin.end();
  };
}

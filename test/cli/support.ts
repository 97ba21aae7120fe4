import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { connect } from '@/lib/platform/database/client';
import { createDatabase } from '../support/database';
import { createFolder, spawnKogut, startKogut } from '../support/process';

export const SECRET = 'a secret that only the tests use';

// Each of these is cleaned up when the test ends.

export function folderForTest() {
  const folder = createFolder();
  onTestFinished(folder.remove);
  return folder.path;
}

export async function kogutForTest(options) {
  const kogut = await startKogut(options);
  onTestFinished(() => kogut.stop());
  return kogut;
}

export function commandForTest(args, options) {
  const running = spawnKogut(args, options);
  onTestFinished(() => running.stop());
  return running;
}

export async function databaseForTest({ migrated = true } = {}) {
  const { url, drop } = await createDatabase();
  const sql = connect(url, { max: 1 });
  onTestFinished(() => sql.end().then(drop));
  if (!migrated) await sql`drop schema public, drizzle cascade; create schema public`.simple();
  return { url, sql, env: { DATABASE_URL: url, KOGUT_SECRET: SECRET } };
}

/** The one line that a command printed as it refused to run. */
export async function refusalOf(args, options) {
  const { code, stderr } = await commandForTest(args, options).ended;
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^.+\n$/) });
  return stderr.trim();
}

export function isAlive({ pid }) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

export function pidOf(kogut, title) {
  return kogut.processes().find((entry) => entry.title.includes(title))?.pid;
}

export async function healthOf({ url }) {
  return fetch(`${url}/healthz`).then(
    (response) => response.status,
    () => 'unreachable',
  );
}

import { existsSync, statSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { directDatabaseUrl } from '@/lib/platform/database/client';
import { secretFingerprint } from '@/lib/platform/database/fitness';
import { errorCode } from '@/lib/platform/errors';
import { keptSecret, resolveDataDirectory, writePrivateFile } from '../data-directory';
import { assertDatabaseReachable } from '../database';
import type { Flags } from '../environment';
import { onPrivateDatabase } from '../postgres/visit';
import { backUp } from './back-up';
import { migrationsBefore } from './levels';
import type { Manifest } from './manifest';
import { withProgress } from './progress';
import { isBackupFile, verifyBackupFile } from './read-file';
import { restore } from './restore';

type DataFlag = Pick<Flags, 'data'>;

const privateDataOf = (flags: DataFlag) =>
  process.env.DATABASE_URL ? null : resolveDataDirectory(flags.data);
const secretIn = (data: string | null) =>
  data && existsSync(join(data, 'secret')) ? keptSecret(data, 'secret') : undefined;

async function onDatabase(data: string | null, work: (url: string) => Promise<void>, mayCreate = false) {
  async function connected() {
    await assertDatabaseReachable();
    await work(directDatabaseUrl());
  }
  await (data ? onPrivateDatabase(data, connected, { mayCreate }) : connected());
}

async function assertWritable(path: string): Promise<void> {
  if (existsSync(path) && !(await isBackupFile(path)))
    throw new Error(`${path} exists and is not a backup of kogut; name another file`);
  await access(dirname(path), constants.W_OK).catch((error: unknown) => {
    throw new Error(`cannot write to ${dirname(path)} (${errorCode(error)})`);
  });
}

export async function runBackup(file: string, flags: DataFlag): Promise<void> {
  const path = resolve(file);
  const data = privateDataOf(flags);
  await assertWritable(path);
  await withProgress('Backing up', (watch) => onDatabase(data, (url) => backUp(url, path, watch)));
  console.log(`Wrote ${path} (${(statSync(path).size / 1e6).toFixed(2)} MB).`);
  const secret = data && !process.env.KOGUT_SECRET && secretIn(data) ? join(data, 'secret') : 'KOGUT_SECRET';
  console.log(`Keep a copy of ${secret} too: it is not in the backup, and a restore needs it.`);
}

function assertSecretFits({ secretFingerprint: wanted }: Manifest): void {
  if (!wanted || (process.env.KOGUT_SECRET && secretFingerprint() === wanted)) return;
  const fault = process.env.KOGUT_SECRET ? 'is not the one of this backup' : 'is not set';
  throw new Error(
    `KOGUT_SECRET ${fault}; set the one that the backed-up kogut used, which on a private database is in the file "secret" of its data folder`,
  );
}

/** So that `kogut start` finds it. A secret that the folder has already is never replaced. */
function keepSecret(data: string, secret: string): void {
  const path = join(data, 'secret');
  if (!existsSync(path)) {
    writePrivateFile(path, secret);
    console.log(`The secret is now kept in ${path}.`);
  } else if (secretIn(data) !== secret) {
    console.log(`${path} holds another secret, so start kogut with this KOGUT_SECRET.`);
  }
}

export async function runRestore(file: string, flags: DataFlag): Promise<void> {
  const path = resolve(file);
  const data = privateDataOf(flags);
  const secret = process.env.KOGUT_SECRET ?? secretIn(data);
  if (secret) process.env.KOGUT_SECRET = secret;
  const manifest = await withProgress('Checking the file', (watch) => verifyBackupFile(path, watch));
  // Throws for a newer schema, before a private database is made for it.
  migrationsBefore(manifest);
  assertSecretFits(manifest);
  await withProgress('Restoring', (watch) =>
    onDatabase(data, (url) => restore(url, path, manifest, watch), true),
  );
  const place = data ?? 'the database of DATABASE_URL';
  console.log(`Restored the backup of ${manifest.takenAt} (kogut ${manifest.kogut}) into ${place}.`);
  if (data && secret) keepSecret(data, secret);
}

import { existsSync, readFileSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import type { Draft } from '../draft';
import { readBackup } from './read-backup';
import { readDatabase } from './read-database';
import { translateKuma } from './translate';

const SQLITE_MARK = 'SQLite format 3\0';

function databaseIn(folder: string): string {
  const config = join(folder, 'db-config.json');
  // A kuma.db beside it is from before the change of database, or is empty.
  if (existsSync(config) && /"type"\s*:\s*"[^"]*mariadb/i.test(readFileSync(config, 'utf8')))
    throw new Error(
      `${config} says that this Uptime Kuma keeps its data in MariaDB, and kogut reads only SQLite; ` +
        'copy its tables into an SQLite file, and name that file',
    );
  const path = join(folder, 'kuma.db');
  if (!existsSync(path)) throw new Error(`there is no kuma.db in ${folder}`);
  return path;
}

async function isSqlite(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(SQLITE_MARK.length)).finally(() => file.close());
  return buffer.toString('latin1') === SQLITE_MARK;
}

/** Reads Kuma's data folder, its `kuma.db` or a JSON backup. */
export async function readKuma(typedPath: string): Promise<Draft> {
  if (!existsSync(typedPath)) throw new Error(`there is no file or folder at ${typedPath}`);
  const path = statSync(typedPath).isDirectory() ? databaseIn(typedPath) : typedPath;
  const isDatabase = await isSqlite(path);
  const draft = translateKuma(isDatabase ? readDatabase(path) : readBackup(path));
  draft.skipped.push(
    isDatabase
      ? { what: 'history', reason: 'past results stay in Uptime Kuma' }
      : { what: 'status pages and maintenance', reason: 'a JSON backup has none; import kuma.db for them' },
  );
  return draft;
}

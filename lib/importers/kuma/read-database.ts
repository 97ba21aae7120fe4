import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { errorMessage } from '@/lib/platform/errors';
import { tablesOf, type Tables } from './row';

const ATTEMPTS = 3;

function readTables(path: string): Tables {
  const database = new sqlite.Database(path, { readOnly: true });
  try {
    // This build has no shared memory, without which SQLite reads a WAL only under an exclusive lock.
    database.exec('pragma locking_mode = exclusive');
    const names = database.all("select name from sqlite_master where type = 'table'").map(({ name }) => name);
    if (!names.includes('monitor')) throw new Error('it has no table of monitors');
    return tablesOf((table) => (names.includes(table) ? database.all(`select * from "${table}"`) : []));
  } finally {
    database.close();
  }
}

/** SQLite writes a lock and may tidy the WAL, so it works in a folder of ours. A link spares copying gigabytes. */
function readAside(path: string): Tables {
  const folder = mkdtempSync(join(tmpdir(), 'kogut-import-'));
  const aside = join(folder, 'kuma.db');
  try {
    symlinkSync(path, aside);
    if (existsSync(`${path}-wal`)) {
      copyFileSync(`${path}-wal`, `${aside}-wal`);
      chmodSync(`${aside}-wal`, 0o600);
    }
    return readTables(aside);
  } catch (cause) {
    throw new Error(`${path} cannot be read as Uptime Kuma's database: ${errorMessage(cause)}`, { cause });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The tables with everything that was committed to the `-wal` file. Kuma's files stay untouched. */
export function readDatabase(typedPath: string): Tables {
  const path = realpathSync(typedPath);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    // A running Kuma may move pages from the WAL into the database meanwhile.
    const { mtimeMs } = statSync(path);
    const tables = readAside(path);
    if (statSync(path).mtimeMs === mtimeMs) return tables;
  }
  throw new Error(`${path} keeps changing; stop Uptime Kuma and try again`);
}

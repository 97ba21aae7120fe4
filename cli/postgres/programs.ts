import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { Account } from './account';
import { bundledFolders } from './bundled';

const OLDEST_MAJOR = 15;

// Where Debian, Red Hat and Homebrew keep one folder for each major version.
const VERSIONED = [
  { parent: '/usr/lib/postgresql', prefix: '' },
  { parent: '/usr', prefix: 'pgsql-' },
  { parent: '/opt/homebrew/opt', prefix: 'postgresql' },
  { parent: '/usr/local/opt', prefix: 'postgresql' },
];

export interface Programs {
  /** Holds `postgres` and `initdb`. */
  folder: string;
  major: number;
}

function machineFolders(): string[] {
  const { KOGUT_POSTGRES_PATH, PATH = '' } = process.env;
  if (KOGUT_POSTGRES_PATH) return KOGUT_POSTGRES_PATH.split(delimiter);
  const versioned = VERSIONED.flatMap(({ parent, prefix }) =>
    (existsSync(parent) ? readdirSync(parent) : [])
      .filter((name) => name.startsWith(prefix))
      .map((name) => join(parent, name, 'bin')),
  );
  return [...PATH.split(delimiter), ...versioned];
}

/** The builds in these folders that the account can really run, newest first. */
function runnable(folders: string[], account: Account): Programs[] {
  const real = folders
    .map((folder) => join(folder, 'postgres'))
    .filter((program) => existsSync(program))
    .map((program) => dirname(realpathSync(program)));
  return [...new Set(real)]
    .filter((folder) => existsSync(join(folder, 'initdb')))
    .map((folder) => {
      const { stdout } = spawnSync(join(folder, 'postgres'), ['--version'], account);
      return { folder, major: Number(/\(PostgreSQL\) (\d+)/.exec(String(stdout))?.[1]) };
    })
    .filter(({ major }) => major >= OLDEST_MAJOR)
    .sort((a, b) => b.major - a.major);
}

/** The machine's PostgreSQL, else the bundled one. Existing data takes only its own major version. */
export function findPrograms(dataDirectory: string, account: Account, dataMajor: number | null): Programs {
  const fits = ({ major }: Programs) => dataMajor === null || major === dataMajor;
  const programs =
    runnable(machineFolders(), account).find(fits) ??
    runnable(bundledFolders(dataDirectory), account).find(fits);
  if (programs) return programs;
  throw new Error(
    dataMajor === null
      ? `no PostgreSQL ${OLDEST_MAJOR} or newer was found; install one, or set DATABASE_URL`
      : `the data in ${dataDirectory} needs PostgreSQL ${dataMajor}; install postgresql-${dataMajor} (Homebrew: postgresql@${dataMajor})`,
  );
}

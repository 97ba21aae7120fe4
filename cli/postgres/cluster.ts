import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { handOver, type Account } from './account';

export const DATABASE_USER = 'kogut';
const STAGING_PREFIX = 'postgres-new-';

// Sized to share a small machine; the system's page cache does most of the caching.
const SETTINGS = {
  shared_buffers: '32MB',
  maintenance_work_mem: '32MB',
  work_mem: '8MB',
  max_locks_per_transaction: 128,
  random_page_cost: 1.1,
  jit: 'off',
  wal_level: 'minimal',
  max_wal_senders: 0,
  max_logical_replication_workers: 0,
  checkpoint_timeout: '15min',
  bgwriter_delay: '1s',
  timezone: 'UTC',
  // Errors reach kogut's log through its queries; here they would come with the rows' contents.
  log_min_messages: 'fatal',
  log_min_error_statement: 'panic',
  log_line_prefix: '',
};

export type Settings = Record<string, string | number>;

export function readMajor(cluster: string): number | null {
  const path = join(cluster, 'PG_VERSION');
  return fs.existsSync(path) ? parseInt(fs.readFileSync(path, 'utf8')) : null;
}

/** Runs initdb beside the cluster's place and moves the result in, so that an interruption leaves nothing. */
export async function createCluster(cluster: string, folder: string, account: Account, password: string) {
  const parent = dirname(cluster);
  if (fs.existsSync(cluster) && fs.readdirSync(cluster).length > 0)
    throw new Error(`${cluster} holds files but no PostgreSQL data; move it away, or choose another --data`);
  for (const name of fs.readdirSync(parent).filter((name) => name.startsWith(STAGING_PREFIX)))
    fs.rmSync(join(parent, name), { recursive: true, force: true, maxRetries: 10 });

  const staging = fs.mkdtempSync(join(parent, STAGING_PREFIX));
  const [created, passwordFile] = [join(staging, 'cluster'), join(staging, 'password')];
  fs.writeFileSync(passwordFile, password);
  for (const path of [staging, passwordFile]) handOver(path, account);
  const flags = {
    pgdata: created,
    username: DATABASE_USER,
    pwfile: passwordFile,
    auth: 'scram-sha-256',
    encoding: 'UTF8',
    // Sorting by bytes is the fastest, and no upgrade of the system's C library changes it under an index.
    locale: 'C',
    'lc-ctype': process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
  };
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  await promisify(execFile)(join(folder, 'initdb'), args, account).catch((error: { stderr?: string }) => {
    throw new Error(`PostgreSQL could not create its data in ${parent}: ${error.stderr}`);
  });
  fs.appendFileSync(join(created, 'postgresql.conf'), "\ninclude 'kogut.conf'\n", { flush: true });
  fs.renameSync(created, cluster);
  fs.rmSync(staging, { recursive: true });
}

export function writeSettings(cluster: string, account: Account, overrides: Settings): void {
  const path = join(cluster, 'kogut.conf');
  const lines = Object.entries({ ...SETTINGS, ...overrides }).map(
    ([name, value]) => `${name} = '${value}'\n`,
  );
  fs.writeFileSync(path, `# Rewritten at every start. Override with ALTER SYSTEM.\n${lines.join('')}`);
  handOver(path, account);
}

import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Running } from '@/lib/platform/running';
import { keptSecret, writePrivateFile } from '../data-directory';
import { isListening, probePort } from '../listen';
import { ending, hasEnded, supervise, type Launched } from '../supervise';
import { choosePostgresAccount, type Account } from './account';
import { createCluster, DATABASE_USER, readMajor, writeSettings, type Settings } from './cluster';
import { findPrograms } from './programs';

const HOST = '127.0.0.1';
const URL_FILE = 'postgres-url';
const POLL_MS = 20;

// Standard input closes when the supervisor ends, however it ends; a watcher then shuts PostgreSQL down.
const TIED_TO_SUPERVISOR =
  'exec 3<&0; ( (read _ <&3; kill -INT $$) 2>/dev/null & ); exec "$@" 3<&- </dev/null';

export interface PrivatePostgres extends Running {
  url: string;
  major: number;
}

async function readPidFile(cluster: string) {
  const lines = (await readFile(join(cluster, 'postmaster.pid'), 'utf8').catch(() => '')).split('\n');
  return { pid: Number(lines[0]), port: Number(lines[3]), isReady: lines[7]?.trim() === 'ready' };
}

function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Stops a server that an earlier start left. Its pid alone proves nothing: another program may have it now. */
async function clearLeftover(cluster: string): Promise<void> {
  const { pid, port } = await readPidFile(cluster);
  const isRunning = async () => pid > 0 && port > 0 && signal(pid, 0) && isListening({ host: HOST, port });
  if (await isRunning()) signal(pid, 'SIGINT');
  while (await isRunning()) await delay(POLL_MS);
  // Safe while backends linger, too: PostgreSQL also checks its shared memory before it starts.
  rmSync(join(cluster, 'postmaster.pid'), { force: true });
}

/** Below the ports of outgoing connections, one of which could take it during a restart. */
export function choosePort(triesLeft = 20): Promise<number> {
  const probe = probePort({ host: HOST, port: randomInt(20_000, 32_000) });
  return triesLeft > 0 ? probe.catch(() => choosePort(triesLeft - 1)) : probe;
}

function launch(folder: string, cluster: string, port: number, account: Account): Launched {
  const command = [join(folder, 'postgres'), '-D', cluster, '-h', HOST, '-p', String(port), '-k', ''];
  const child = spawn('/bin/sh', ['-c', TIED_TO_SUPERVISOR, 'kogut-postgres', ...command], {
    ...account,
    stdio: ['pipe', 'ignore', 'pipe'],
    detached: true,
  });
  let output = '';
  child.stderr.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-500)));
  const ended = ending(child);

  async function untilReady() {
    while (!hasEnded(child)) {
      const { pid, isReady } = await readPidFile(cluster);
      if (pid === child.pid && isReady) return;
      await delay(POLL_MS);
    }
    const how = await ended;
    throw new Error(`PostgreSQL did not start: ${output.trim() || how}`);
  }
  return { child, ready: untilReady() };
}

/** The URL of the PostgreSQL that was last started on a data directory. */
export function privateDatabaseUrl(dataDirectory: string): string {
  // No pooler stands between, so statements can be prepared.
  return `${readFileSync(join(dataDirectory, URL_FILE), 'utf8').trim()}?prepare=true&sslmode=disable`;
}

/** Runs PostgreSQL on `DIR/postgres`, creating that at first. The caller holds the claim on the directory. */
export async function startPostgres(
  dataDirectory: string,
  settings: Settings = {},
): Promise<PrivatePostgres> {
  const cluster = join(dataDirectory, 'postgres');
  const account = choosePostgresAccount(dataDirectory, cluster);
  const dataMajor = readMajor(cluster);
  if (dataMajor !== null) await clearLeftover(cluster);
  const { folder, major } = findPrograms(dataDirectory, account, dataMajor);
  const password = keptSecret(dataDirectory, 'postgres-password');
  if (dataMajor === null) await createCluster(cluster, folder, account, password);
  writeSettings(cluster, account, settings);

  const port = await choosePort();
  writePrivateFile(
    join(dataDirectory, URL_FILE),
    `postgres://${DATABASE_USER}:${password}@${HOST}:${port}/postgres`,
  );
  const start = (triesLeft: number): Promise<Running> =>
    supervise('postgres', () => launch(folder, cluster, port, account)).catch(async (error: Error) => {
      // The backends of a killed server take a moment to notice.
      if (triesLeft === 0 || !error.message.includes('still in use')) throw error;
      await delay(10 * POLL_MS);
      return start(triesLeft - 1);
    });
  return { ...(await start(100)), url: privateDatabaseUrl(dataDirectory), major };
}

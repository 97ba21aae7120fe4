import { fork } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import type { Running } from '@/lib/platform/running';
import { claimDataDirectory, keptSecret, resolveDataDirectory } from './data-directory';
import { assertDatabaseEnvironment, configPaths, type Flags } from './environment';
import { probePort } from './listen';
import { PACKAGE_ROOT } from './package-root';
import type { Part } from './parts';
import { startPostgres } from './postgres/server';
import { ending, supervise, type Launched } from './supervise';

// V8 sizes its heap for a process that has the machine to itself.
const HEAP_FLAGS = ['--max-semi-space-size=8', '--heap-growing-percent=50', '--expose-gc'];

export function launchPart(part: Part): Launched {
  // Detached, so that Ctrl-C reaches only the supervisor, which stops things in order.
  const child = fork(join(PACKAGE_ROOT, 'dist/child.js'), [JSON.stringify(part)], {
    // Or glibc keeps what each of V8's threads once needed.
    env: { MALLOC_ARENA_MAX: '1', ...process.env },
    execArgv: [...HEAP_FLAGS, ...process.execArgv],
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    detached: true,
  });
  const ready = new Promise<void>((resolve, reject) => {
    let failure: string | undefined;
    child.on('message', (message: 'ready' | { failure: string }) => {
      if (message === 'ready') resolve();
      else failure = message.failure;
    });
    void ending(child).then((how) => reject(new Error(failure ?? `${part.name} ended with ${how}`)));
  });
  return { child, ready };
}

/** `kogut start`: this process becomes the supervisor of PostgreSQL, web and a worker. */
export async function startEverything(flags: Flags, signal: AbortSignal): Promise<Running> {
  process.title = 'kogut start';
  const { host } = flags;
  const config = configPaths(flags);
  const data = process.env.DATABASE_URL ? null : resolveDataDirectory(flags.data);
  if (!data) assertDatabaseEnvironment();

  const foundations: Running[] = [];
  const parts: Running[] = [];
  async function stop() {
    await Promise.all(parts.map((part) => part.stop()));
    for (const foundation of foundations.reverse()) await foundation.stop();
  }

  try {
    if (data) {
      const claim = await claimDataDirectory(data);
      if (!claim) throw new Error(`another kogut is running on ${data}; stop it, or choose another --data`);
      foundations.push(claim);
    }
    // The web process of a supervisor that was just killed takes a moment to let go.
    const port = await probePort(flags).catch(() => delay(SECOND).then(() => probePort(flags)));
    if (data) {
      const postgres = await startPostgres(data);
      foundations.push(postgres);
      console.log(`PostgreSQL ${postgres.major} keeps the data in ${data}`);
      process.env.DATABASE_URL = postgres.url;
      process.env.KOGUT_DATABASE_FOLDER = join(data, 'postgres');
      delete process.env.DATABASE_DIRECT_URL;
      process.env.KOGUT_SECRET ??= keptSecret(data, 'secret');
    }
    // Web first: the worker prints the setup link, which must work by then.
    const inOrder: Part[] = [
      { name: 'web', options: { host, port } },
      { name: 'worker', options: config },
    ];
    for (const part of inOrder) {
      signal.throwIfAborted();
      parts.push(await supervise(part.name, () => launchPart(part)));
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { stop };
}

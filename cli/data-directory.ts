import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { errorCode } from '@/lib/platform/errors';
import type { Running } from '@/lib/platform/running';
import { isListening } from './listen';

const CLAIM = /^claim-\w+\.sock$/;

export const isRoot = () => process.getuid?.() === 0;

export function resolveDataDirectory(given?: string): string {
  // No shell has expanded a tilde in .env or in --data=~/kogut.
  if (given) return resolve(given.replace(/^~(?=\/|$)/, homedir()));
  if (isRoot()) return '/var/lib/kogut';
  return resolve(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'kogut');
}

function create(directory: string): void {
  const umask = process.umask(0o022);
  try {
    fs.mkdirSync(directory, { recursive: true });
    fs.accessSync(directory, fs.constants.W_OK);
    // Under root PostgreSQL runs as another user, who must pass through.
    if (fs.readdirSync(directory).length === 0 && fs.statSync(directory).uid === process.getuid?.())
      fs.chmodSync(directory, isRoot() ? 0o711 : 0o700);
  } finally {
    process.umask(umask);
  }
}

/** A socket's path may be only about 100 bytes long, so sockets are named from inside their folder. */
function inside<T>(directory: string, act: () => T): T {
  const previous = process.cwd();
  process.chdir(directory);
  try {
    return act();
  } finally {
    // After `sudo -u` the process may have begun in a folder that it cannot enter again.
    if (fs.existsSync(`${previous}/.`)) process.chdir(previous);
  }
}

/**
 * Makes the directory this process's own, or returns null while another has it. A claim is a listening
 * socket, which unlike a pid file cannot outlive its process.
 */
export async function claimDataDirectory(directory: string): Promise<Running | null> {
  const own = `claim-${randomBytes(6).toString('hex')}.sock`;
  const server = createServer((socket) => socket.destroy());
  const listenInside = async () => {
    create(directory);
    await inside(directory, () => once(server.listen(own), 'listening'));
  };
  await listenInside().catch((error: unknown) => {
    throw new Error(`cannot write to ${directory} (${errorCode(error)}); choose another folder with --data`);
  });
  async function stop() {
    await once(server.close(), 'close');
    fs.rmSync(join(directory, own), { force: true });
  }

  // Claim first and look second: of two that start at once, at least one sees the other.
  for (const other of fs.readdirSync(directory).filter((name) => CLAIM.test(name) && name !== own)) {
    if (await inside(directory, () => isListening({ path: other }))) return stop().then(() => null);
    fs.rmSync(join(directory, other), { force: true });
  }
  return { stop };
}

/** Whole or not at all, and readable only by this user. */
export function writePrivateFile(path: string, text: string): void {
  fs.writeFileSync(`${path}.new`, `${text}\n`, { mode: 0o600, flush: true });
  fs.renameSync(`${path}.new`, path);
}

/** A random secret that is made once and kept in a file. */
export function keptSecret(directory: string, name: string): string {
  const path = join(directory, name);
  if (!fs.existsSync(path)) writePrivateFile(path, randomBytes(32).toString('hex'));
  return fs.readFileSync(path, 'utf8').trim();
}

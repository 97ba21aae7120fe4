import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { SECOND } from '@/lib/platform/duration';
import { errorCode } from '@/lib/platform/errors';
import { type Echo, PACKETS, programEnvironment, troubleOf } from './echo';

/** Starting a process costs far more than a packet, so those that are due within this time share one. */
const GATHER_MS = 200;
const VERDICT = /^(\S+) +is (?:alive \(([\d.]+) ms\)|unreachable)/;

type Batch = Map<string, ((echo: Echo) => void)[]>;

/** By the wait for each packet, which is one setting for a whole run of fping. */
const gathering = new Map<number, Batch>();

function runBatch(batch: Batch, waitMs: number): Promise<Echo> {
  const flags = ['-e', '-i', '1', '-B', '1', '-r', String(PACKETS - 1), '-t', String(waitMs)];
  const timeout = PACKETS * (waitMs + 2 * batch.size) + 5 * SECOND;
  return new Promise((resolve, reject) => {
    const child = spawn('fping', flags, { env: programEnvironment() }).on('error', reject);
    if (child.pid === undefined) return;
    const overdue = setTimeout(() => child.kill('SIGKILL'), timeout);
    let complaint = '';
    child.stderr.on('data', (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(0, 1000)));
    // Line by line, so that a dead host holds up no other.
    createInterface(child.stdout).on('line', (line) => {
      const [, address = '', ms] = VERDICT.exec(line) ?? [];
      for (const settle of batch.get(address) ?? []) settle(ms ? Number(ms) : 'lost');
    });
    child.on('close', (code) => {
      clearTimeout(overdue);
      resolve(troubleOf(code, complaint));
    });
    // An early exit breaks the pipe, and is reported when it closes.
    child.stdin.on('error', () => undefined).end(`${[...batch.keys()].join('\n')}\n`);
  });
}

async function send(batch: Batch, waitMs: number): Promise<void> {
  gathering.delete(waitMs);
  const trouble = await runBatch(batch, waitMs).catch((error: unknown) => troubleOf(errorCode(error), ''));
  // This reaches only those that got no verdict.
  for (const waiting of batch.values()) for (const settle of waiting) settle(trouble);
}

/** Pings an IP address in the next run of fping. */
export function fping(address: string, waitMs: number): Promise<Echo> {
  const batch: Batch = gathering.get(waitMs) ?? new Map<string, never>();
  if (batch.size === 0) {
    gathering.set(waitMs, batch);
    setTimeout(() => void send(batch, waitMs), GATHER_MS);
  }
  return new Promise((resolve) => {
    const waiting = batch.get(address) ?? [];
    waiting.push(resolve);
    batch.set(address, waiting);
  });
}

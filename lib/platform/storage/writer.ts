import { isDatabaseUnavailable } from '../database/client';
import { errorCode, errorMessage } from '../errors';
import { Problem } from '../http/problem';
import { processWide } from '../process-wide';
import { commit } from './commit';
import { requireStorableTime } from './partitions';
import { isKnownReceipt, receiptPart } from './receipts';
import type { Part } from './sink';

const MEBIBYTE = 1024 * 1024;
const QUEUE_BYTES = 64 * MEBIBYTE;
const BATCH_BYTES = 4 * MEBIBYTE;
/** What a waiting request holds besides its rows. */
const REQUEST_BYTES = 1024;
const DATA_EXCEPTION = /^22/;

type Outcome = 'written' | 'repeated';

interface Waiting {
  parts: Part[];
  bytes: number;
  resolve: (outcome: Outcome) => void;
  reject: (error: unknown) => void;
}

const queue = processWide('writer', () => ({ waiting: [] as Waiting[], bytes: 0, flushing: false }));

export function databaseLost(): Problem {
  return new Problem(503, 'the database is unavailable', { retryAfterSeconds: 5 });
}

/**
 * Stores all of the parts or none, and resolves once they are committed. A request whose receipt is
 * already known writes nothing, so it is safe to send again after a 503.
 */
export async function write(parts: Part[], receipt?: string): Promise<Outcome> {
  let bytes = REQUEST_BYTES;
  for (const { sink, rows } of parts) {
    for (const row of rows) {
      bytes += sink.sizeOf(row);
      if (sink.partitions) requireStorableTime(sink.partitions.timeOf(row));
    }
  }
  if (bytes > QUEUE_BYTES) throw new Problem(413, 'this is too much to store at once');
  if (queue.bytes + bytes > QUEUE_BYTES) throw new Problem(503, 'the write queue is full');
  queue.bytes += bytes;
  if (!queue.flushing) setImmediate(() => void flush());
  queue.flushing = true;
  const all = receipt === undefined ? parts : [...parts, receiptPart(receipt)];
  try {
    return await new Promise((resolve, reject) => queue.waiting.push({ parts: all, bytes, resolve, reject }));
  } finally {
    queue.bytes -= bytes;
  }
}

async function flush(): Promise<void> {
  while (queue.waiting.length > 0) {
    let bytes = 0;
    const last = queue.waiting.findIndex((request) => (bytes += request.bytes) >= BATCH_BYTES);
    const batch = queue.waiting.splice(0, last < 0 ? Infinity : last + 1);
    try {
      await settle(batch);
    } catch {
      // Those still queued would each wait for the same timeout.
      for (const request of [...batch, ...queue.waiting.splice(0)]) request.reject(databaseLost());
    }
  }
  queue.flushing = false;
}

/** Halves a refused batch until the request at fault stands alone. Throws only if the database is lost. */
async function settle(batch: Waiting[]): Promise<void> {
  try {
    await commit(batch.flatMap((request) => request.parts));
    for (const request of batch) request.resolve('written');
  } catch (error) {
    if (isDatabaseUnavailable(error)) throw error;
    if (batch.length === 1) return batch.forEach((request) => refuse(request, error));
    await settle(batch.slice(0, batch.length >> 1));
    await settle(batch.slice(batch.length >> 1));
  }
}

function refuse(request: Waiting, error: unknown): void {
  if (isKnownReceipt(error)) return request.resolve('repeated');
  const isBadData = DATA_EXCEPTION.test(errorCode(error) ?? '');
  request.reject(isBadData ? new Problem(422, `this cannot be stored: ${errorMessage(error)}`) : error);
}

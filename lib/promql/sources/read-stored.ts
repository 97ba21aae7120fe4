import type { TransactionSql } from 'postgres';
import { transaction, type Database } from '@/lib/platform/database/client';
import type { TimeRange } from '@/lib/platform/range';
import type { Shelf } from '@/lib/series/schema';
import type { ReadBudget } from '../budget';

type Read<Series> = (
  shelf: Shelf,
  ids: number[],
  range: TimeRange,
  budget: ReadBudget,
  tx: Database,
) => Promise<Map<number, Series>>;

/** In a transaction, which keeps the read to one connection whose statements end with the query. */
export async function readStored<Series>(
  read: Read<Series>,
  shelf: Shelf,
  ids: number[],
  range: TimeRange,
  budget: ReadBudget,
) {
  if (ids.length === 0) return new Map<number, Series>();
  return transaction(async (tx) => {
    const { signal } = budget;
    // The read reports a connection that is lost.
    const cancel = () => void (tx.$client as unknown as TransactionSql).cancel().catch(() => {});
    signal.throwIfAborted();
    signal.addEventListener('abort', cancel);
    try {
      return await read(shelf, ids, range, budget, tx);
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  });
}

import { transaction, type Database } from '../database/client';

/** Reads that all see one moment, so that data on its way from marks to rollups counts exactly once. */
export function inSnapshot<T>(read: (snapshot: Database) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    // Estimates over many partitions can set off compilation, which takes longer than the read.
    await tx.$client.unsafe(
      'set transaction isolation level repeatable read, read only; set local jit = off',
    );
    return read(tx);
  });
}

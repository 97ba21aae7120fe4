import { hash } from 'node:crypto';
import { now } from '../clock';
import { db, isUniqueViolation } from '../database/client';
import { HOUR } from '../duration';
import { rootCause } from '../errors';
import { into, type Part, type Sink } from './sink';

const KEPT_MS = 12 * HOUR;

// No ON CONFLICT: a known receipt must fail the statement, which is what keeps a resend from writing.
const sink: Sink<string> = {
  name: 'receipts',
  sizeOf: () => 64,
  insert: (sql, digests) => sql`
    insert into receipts (digest, written_at) select unnest(${digests}::uuid[]), ${now()}::bigint`,
};

export function receiptPart(receipt: string): Part {
  return into(sink, [hash('sha256', receipt).slice(0, 32)]);
}

export function isKnownReceipt(error: unknown): boolean {
  return isUniqueViolation(error) && (rootCause(error) as { table_name?: string }).table_name === sink.name;
}

export async function pruneReceipts(): Promise<void> {
  await db().$client`delete from receipts where written_at < ${now() - KEPT_MS}`;
}

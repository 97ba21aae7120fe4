import type { Database } from '../database/client';
import { publish } from './events';

export const REVOCATIONS = 'revoked';

/** Makes the open streams of a person or a token prove their credentials again. */
export async function announceRevocation(tx: Database, callerId: string): Promise<void> {
  await publish(tx, REVOCATIONS, null, [callerId]);
}

import type { Database } from '@/lib/platform/database/client';
import type { DeliveryError } from '../delivery-error';
import type { Outgoing } from './queue';

export interface Claimed extends Pick<
  Outgoing,
  'projectId' | 'handler' | 'destination' | 'subject' | 'payload'
> {
  id: number;
  messageId: string;
  failingSince: number | null;
}

interface Failure {
  error: DeliveryError;
  /** Whether this message had not failed before. */
  first: boolean;
  givenUp: boolean;
}

/** A written message. Its outcome is recorded in the transaction that settles its outbox row. */
export interface Delivery {
  send(): Promise<void>;
  recordSent(tx: Database): Promise<void>;
  recordFailure(tx: Database, failure: Failure): Promise<void>;
}

export interface OutboxHandler {
  name: string;
  /** Writes the message from what is known now, for each attempt. Null when it is no longer worth sending. */
  prepare(entry: Claimed): Promise<Delivery | null>;
}

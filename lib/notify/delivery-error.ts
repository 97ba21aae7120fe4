import { log } from '@/lib/platform/log';

/** A failed delivery. Viewers read its message, so it never quotes a URL or a secret. */
export class DeliveryError extends Error {
  /** Trying again cannot help. */
  readonly permanent: boolean;
  /** How long the receiver asked to be left alone. */
  readonly retryAfterMs: number;
  /** Only this message or its recipient was refused, so `retryAfterMs` holds up no other. */
  readonly isolated: boolean;

  constructor(message: string, { permanent = false, retryAfterMs = 0, isolated = false } = {}) {
    super(message);
    this.permanent = permanent;
    this.retryAfterMs = retryAfterMs;
    this.isolated = isolated;
  }
}

export function asDeliveryError(error: unknown): DeliveryError {
  if (error instanceof DeliveryError) return error;
  log.error({ err: error }, 'a message could not be prepared or sent');
  return new DeliveryError("kogut failed to send it; the worker's log has the cause");
}

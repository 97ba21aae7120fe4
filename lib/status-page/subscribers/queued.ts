import { z } from 'zod';

/**
 * Its destination is not the email channel, so that the channel's alerts share neither a queue nor a rest
 * after a failure with these mails.
 */
export const SUBSCRIBER_MAIL = { handler: 'subscribers', destination: 'subscribers', lane: 'bulk' } as const;

/** Without an update, it is the mail that asks to confirm. */
export const queuedMail = z.object({ subscriberId: z.string(), updateId: z.string().optional() });

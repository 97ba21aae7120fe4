import { seal, unseal } from '@/lib/platform/secrets';

export type Purpose = 'confirm' | 'unsubscribe';

/**
 * A token is its purpose and subject, encrypted, so none is stored. Confirming names a subscriber's id, which
 * ends with the subscription. Unsubscribing names the address, so that the link outlasts any subscription.
 */
export function tokenFor(purpose: Purpose, subject: string): string {
  return Buffer.from(seal(`${purpose} ${subject}`), 'base64').toString('base64url');
}

export const pathFor = (purpose: Purpose, token: string) =>
  `/status/${purpose}?token=${encodeURIComponent(token)}`;

/** Null unless this installation made the token for this purpose. */
export function subjectOfToken(purpose: Purpose, token: string): string | null {
  try {
    const [madeFor, subject = null] = String(unseal(token)).split(' ');
    return madeFor === purpose ? subject : null;
  } catch {
    return null;
  }
}

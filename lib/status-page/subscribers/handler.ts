import { eq } from 'drizzle-orm';
import { mailId } from '@/lib/notify/channels/email/headers';
import { IdleConnections } from '@/lib/notify/channels/email/idle-connections';
import { sendMail, type Letter } from '@/lib/notify/channels/email/send-mail';
import { hidingSecrets } from '@/lib/notify/channels/registry';
import { asDeliveryError, DeliveryError } from '@/lib/notify/delivery-error';
import type { OutboxHandler } from '@/lib/notify/outbox/handler';
import { inputOf } from '@/lib/notify/stored';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { DAY, MINUTE, SECOND } from '@/lib/platform/duration';
import { readBulletinUpdate } from '../bulletins/read';
import { findMailChannel, readPageSettings, statusPageUrl, titleOf } from '../settings/stored';
import { confirmationLetter, updateLetter, type Sender } from './letters';
import { queuedMail, SUBSCRIBER_MAIL } from './queued';
import { subscribers, type Subscriber } from './schema';
import { announceSubscribers, findSubscriber } from './subscription';
import { mailTrouble } from './trouble';

/** Later, news of an incident only misleads. */
const STALE_AFTER_MS = DAY;
const RETRY_AFTER_MS = { recipient: 5 * MINUTE, server: 5 * SECOND, account: MINUTE };

const connections = new IdleConnections();

async function letterTo(subscriber: Subscriber, sender: Sender, updateId?: string): Promise<Letter | null> {
  if (!updateId) return subscriber.confirmedAt === null ? confirmationLetter(sender, subscriber) : null;
  const news = await readBulletinUpdate(db(), updateId);
  return news && now() - news.update.at < STALE_AFTER_MS ? updateLetter(sender, subscriber, news) : null;
}

/** A refused password or sender is final for the server, but the queue waits for someone to put it right. */
function rethrowWithWait(cause: unknown): never {
  const { message, permanent, isolated } = asDeliveryError(cause);
  const retryAfterMs = RETRY_AFTER_MS[isolated ? 'recipient' : permanent ? 'account' : 'server'];
  throw new DeliveryError(message, { permanent: permanent && isolated, isolated, retryAfterMs });
}

async function noteRefusal(tx: Database, subscriber: Subscriber, lastError: string | null): Promise<void> {
  if (subscriber.lastError === lastError) return;
  await tx.update(subscribers).set({ lastError }).where(eq(subscribers.id, subscriber.id));
  await announceSubscribers(tx);
}

async function noteTrouble(tx: Database, error: string | null): Promise<void> {
  await mailTrouble.write(tx, error === null ? null : { error, at: now() });
  await announceSubscribers(tx);
}

export const subscriberMails: OutboxHandler = {
  name: SUBSCRIBER_MAIL.handler,

  async prepare({ payload, messageId }) {
    const { subscriberId, updateId } = queuedMail.parse(payload);
    const subscriber = await findSubscriber(subscriberId);
    if (!subscriber) return null;
    // Fresh, since settings from before mail was turned on would drop it.
    const settings = await readPageSettings(db());
    const channel = await findMailChannel(db(), settings.emailChannel);
    const account = channel && inputOf(channel);
    if (account?.kind !== 'email') return null;
    const sender = { title: titleOf(settings), pageUrl: await statusPageUrl(settings) };
    const letter = await letterTo(subscriber, sender, updateId);
    if (!letter) return null;
    const hadTrouble = (await mailTrouble.read()) !== null;
    const send = () => sendMail(account, { ...letter, messageId: mailId(messageId) }, connections);
    return {
      send: () => hidingSecrets(account, send).catch(rethrowWithWait),
      async recordSent(tx) {
        await noteRefusal(tx, subscriber, null);
        if (hadTrouble) await noteTrouble(tx, null);
      },
      recordFailure: (tx, { error }) =>
        error.isolated ? noteRefusal(tx, subscriber, error.message) : noteTrouble(tx, error.message),
    };
  },
};

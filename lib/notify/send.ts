import { and, eq } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { sendMessage } from './channels/registry';
import type { Message } from './message';
import { channels } from './schema';
import { inputOf, inUse, type Channel } from './stored';

export async function findChannel(id: string): Promise<Channel | undefined> {
  const [channel] = await db()
    .select()
    .from(channels)
    .where(and(eq(channels.id, id), inUse));
  return channel;
}

export function sendToChannel(channel: Channel, message: Message): Promise<void> {
  return sendMessage(inputOf(channel), message);
}

/** Notes on the channel how its last send went: null for delivered. */
export async function recordOutcome(tx: Database, channelId: string, error: string | null): Promise<void> {
  const outcome = error === null ? { lastSentAt: now(), lastErrorAt: null } : { lastErrorAt: now() };
  await tx
    .update(channels)
    .set({ ...outcome, lastError: error })
    .where(eq(channels.id, channelId));
}

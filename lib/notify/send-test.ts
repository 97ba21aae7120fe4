import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { transaction } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { invalidate } from '@/lib/platform/live/invalidate';
import { linkBase } from '@/lib/platform/server-settings';
import { handleCall } from '@/lib/platform/workers/calls';
import { asDeliveryError } from './delivery-error';
import { retryWaiting } from './outbox/queue';
import { findChannel, recordOutcome, sendToChannel } from './send';
import { announceChannels } from './stored';

export const channelTest = {
  name: 'test channel',
  input: z.object({ channelId: z.string() }),
  output: z.object({ error: z.string().nullable() }),
  timeoutMs: 25 * SECOND,
  mostAtOnce: 1,
};

export const answerChannelTest = handleCall(channelTest, async ({ channelId }) => {
  const channel = await findChannel(channelId);
  if (!channel) return { error: 'the channel was deleted' };
  const error = await sendToChannel(channel, {
    id: randomUUID(),
    event: 'test',
    title: 'Test message from kogut',
    lines: [`The channel ${channel.name} works. Nothing is wrong.`],
    link: await linkBase(),
    incident: null,
  }).then(
    () => null,
    (thrown: unknown) => asDeliveryError(thrown).message,
  );
  await transaction(async (tx) => {
    if (error === null) {
      await retryWaiting(tx, channelId);
      await announceChannels(tx, channel.projectId);
    } else await invalidate(tx, channel.projectId, ['settings']);
    await recordOutcome(tx, channelId, error);
  });
  return { error };
});

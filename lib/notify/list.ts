import { eq } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import type { ChannelRow } from './contracts';
import { secretsOf, type ChannelInput } from './input';
import { channels, outbox } from './schema';
import { inputOf, inUseBy } from './stored';

function withoutSecrets(input: ChannelInput): ChannelRow['settings'] {
  const secrets = secretsOf(input);
  const shown = Object.entries(input).filter(([field]) => !(field in secrets) && field !== 'secret');
  return { ...Object.fromEntries(shown), hasSecret: Object.keys(secrets).length > 0 };
}

export async function listChannels(
  projectIds: string[],
  { withSettings }: { withSettings: boolean },
): Promise<ChannelRow[]> {
  const rows = await db()
    .select({ channel: channels, waiting: db().$count(outbox, eq(outbox.destination, channels.id)) })
    .from(channels)
    .where(inUseBy(projectIds))
    .orderBy(channels.name, channels.projectId);
  return rows.map(({ channel, waiting }) => {
    const { name, kind, services, severity, afterMs, lastSentAt, lastError, lastErrorAt } = channel;
    const managed = channel.source === 'file';
    const settings = withSettings && !managed ? withoutSecrets(inputOf(channel)) : null;
    return {
      project: channel.projectId,
      name,
      kind,
      managed,
      services,
      severity,
      afterMs,
      settings,
      lastSentAt,
      lastError,
      lastErrorAt,
      waiting,
    };
  });
}

export function countChannels(projectIds: string[]): Promise<number> {
  return db().$count(channels, inUseBy(projectIds));
}

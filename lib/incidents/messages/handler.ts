import { DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import type { IncidentEvent } from '@/lib/notify/message';
import type { Claimed, Delivery, OutboxHandler } from '@/lib/notify/outbox/handler';
import { findChannel, recordOutcome, sendToChannel } from '@/lib/notify/send';
import type { Channel } from '@/lib/notify/stored';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import { linkBase } from '@/lib/platform/server-settings';
import type { TimelineRow } from '../contracts';
import { timeline } from '../schema';
import { INCIDENT_HANDLER, type Payload } from './queue';
import { readFacts } from './read-facts';
import { eventToSend } from './turn';
import { wordMessage } from './wording';

const EVENT_NOUNS: Record<IncidentEvent, string> = {
  'incident.opened': 'the alert',
  'incident.updated': 'an update',
  'incident.reminder': 'a reminder',
  'incident.resolved': 'the resolution',
};

async function linkTo({ projectId, subject }: Claimed): Promise<string> {
  const query = projectId === DEFAULT_PROJECT_ID ? '' : `?project=${encodeURIComponent(projectId)}`;
  return `${await linkBase()}/incidents/${subject}${query}`;
}

function recorders(entry: Claimed, channel: Channel, event: IncidentEvent): Omit<Delivery, 'send'> {
  const { projectId, subject: incidentId } = entry;
  const what = `${EVENT_NOUNS[event]} to ${channel.name}`;

  async function show(tx: Database, kind: TimelineRow['kind'], title: string, detail: string | null) {
    await tx.insert(timeline).values({ projectId, incidentId, ts: now(), kind, title, detail });
    await invalidate(tx, projectId, [`incident:${incidentId}`, 'settings']);
  }

  // The channel's row comes last in both: every delivery to it waits for that lock.
  return {
    async recordSent(tx) {
      await (event === 'incident.resolved'
        ? tx.$client`delete from told_channels where incident_id = ${incidentId} and channel_id = ${channel.id}`
        : tx.$client`insert into told_channels values (${incidentId}, ${channel.id}) on conflict do nothing`);
      await show(tx, 'notified', `Sent ${what}`, null);
      await recordOutcome(tx, channel.id, null);
    },
    async recordFailure(tx, { error, first, givenUp }) {
      if (givenUp) await show(tx, 'delivery-failed', `Gave up sending ${what}`, error.message);
      else if (first) await show(tx, 'delivery-failed', `Could not send ${what}; retrying`, error.message);
      else if (error.message !== channel.lastError) await invalidate(tx, projectId, ['settings']);
      await recordOutcome(tx, channel.id, error.message);
    },
  };
}

export const incidentMessages: OutboxHandler = {
  name: INCIDENT_HANDLER,

  async prepare(entry) {
    const channel = await findChannel(entry.destination);
    const facts = channel && (await readFacts(entry.subject, channel.id));
    if (!channel || !facts) return null;
    const { event: queued, ending } = entry.payload as Payload;
    const { told, row } = facts;
    const event = eventToSend(queued, {
      told,
      resolved: row.resolvedAt !== null,
      acknowledged: row.acknowledgedAt !== null,
    });
    if (!event) return null;

    const message = {
      id: entry.messageId,
      event,
      ...wordMessage(event, { ...facts, service: row.service, ending, now: now() }),
      link: await linkTo(entry),
      incident: ending ? { ...row, resolvedAt: ending.at } : row,
    };
    return { send: () => sendToChannel(channel, message), ...recorders(entry, channel, event) };
  },
};

import { gapMsOf } from '@/lib/notify/channels/registry';
import type { IncidentEvent } from '@/lib/notify/message';
import type { Delivery } from '@/lib/notify/outbox/handler';
import { recordPace } from '@/lib/notify/outbox/pace';
import { discardEntries } from '@/lib/notify/outbox/queue';
import { recordOutcome } from '@/lib/notify/send';
import type { Channel } from '@/lib/notify/stored';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import type { TimelineRow } from '../contracts';
import type { Turn } from './read-turns';
import { recordTold } from './told';

const EVENT_NOUNS: Record<IncidentEvent, string> = {
  'incident.opened': 'the alert',
  'incident.updated': 'an update',
  'incident.reminder': 'a reminder',
  'incident.resolved': 'the resolution',
};

type Shown = Pick<TimelineRow, 'kind' | 'title' | 'detail'>;

/** Records the outcome of one message, which is about the `claimed` row and perhaps other `turns`. */
export function recorders(
  channel: Channel,
  event: IncidentEvent,
  { claimed, turns }: { claimed: Turn; turns: Turn[] },
): Omit<Delivery, 'send'> {
  const { projectId, id: channelId, digests } = channel;
  const what = `${EVENT_NOUNS[event]} to ${channel.name}`;

  async function show(tx: Database, about: Turn[], { kind, title, detail }: Shown) {
    const ids = about.map(({ id }) => id);
    await tx.$client`
      insert into incident_timeline (project_id, incident_id, ts, kind, title, detail)
      select ${projectId}, unnest(${ids}::text[]), ${now()}::bigint, ${kind}, ${title}, ${detail}`;
    await invalidate(tx, projectId, [...ids.map((id) => `incident:${id}`), 'settings']);
  }

  async function finish(tx: Database, about: Turn[], shown: Shown) {
    const others = about.filter((turn) => turn !== claimed).map(({ entryId }) => entryId);
    await discardEntries(tx, others);
    await recordTold(tx, { channelId, event, incidents: about }, shown.kind === 'notified');
    await show(tx, about, shown);
  }

  // The channel's row comes last in both: every delivery to it waits for that lock.
  return {
    async recordSent(tx) {
      const detail = turns.length > 1 ? `In a digest of ${turns.length} incidents` : null;
      await finish(tx, turns, { kind: 'notified', title: `Sent ${what}`, detail });
      await recordPace(tx, channelId, { gapMs: gapMsOf(channel.kind), digests, carried: turns.length });
      await recordOutcome(tx, channelId, null);
    },
    async recordFailure(tx, { error, first, givenUp }) {
      const failed = { kind: 'delivery-failed', detail: error.message } as const;
      // The others in a digest may not have waited as long.
      const lost = error.permanent ? turns : [claimed];
      if (givenUp) await finish(tx, lost, { ...failed, title: `Gave up sending ${what}` });
      else if (first) await show(tx, [claimed], { ...failed, title: `Could not send ${what}; retrying` });
      else if (error.message !== channel.lastError) await invalidate(tx, projectId, ['settings']);
      if (givenUp)
        await recordPace(tx, channelId, { gapMs: gapMsOf(channel.kind), digests, carried: lost.length });
      await recordOutcome(tx, channelId, error.message);
    },
  };
}

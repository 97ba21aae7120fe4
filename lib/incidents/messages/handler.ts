import { DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import type { IncidentEvent, Message } from '@/lib/notify/message';
import type { OutboxHandler } from '@/lib/notify/outbox/handler';
import { isInBurst } from '@/lib/notify/outbox/pace';
import { discardEntries } from '@/lib/notify/outbox/queue';
import { findChannel, sendToChannel } from '@/lib/notify/send';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { linkBase } from '@/lib/platform/server-settings';
import { currentCause } from '../likely-cause';
import { describeLeadUp, type FindNearbyChanges } from '../nearby-changes';
import { wordDigest } from './digest';
import { INCIDENT_HANDLER } from './queue';
import { readFacts } from './read-facts';
import { readTurns, type Turn } from './read-turns';
import { recorders } from './record';
import { wordMessage } from './wording';

async function linkTo(projectId: string, path: string): Promise<string> {
  const query = projectId === DEFAULT_PROJECT_ID ? '' : `?project=${encodeURIComponent(projectId)}`;
  return `${await linkBase()}${path}${query}`;
}

async function wordSingle(
  event: IncidentEvent,
  turn: Turn,
  findChanges: FindNearbyChanges,
): Promise<Omit<Message, 'link'> | undefined> {
  const { ending } = turn.payload;
  const facts = await readFacts(turn.id);
  if (!facts) return undefined;
  const { id, service, host, openedAt } = facts.row;
  const since = facts.incident.escalatedAt ?? openedAt;
  const cause = currentCause(facts.incident);
  const row = { ...facts.row, cause, rootCause: cause && facts.row.rootCause };
  const leadUp = ending ? null : await describeLeadUp({ id, service, since }, findChanges);
  const hostLink = host && (await linkTo(facts.incident.projectId, `/hosts/${encodeURIComponent(host)}`));
  return {
    id: turn.messageId,
    event,
    ...wordMessage(event, { ...facts, service, cause, ending, leadUp, hostLink, now: now() }),
    incident: ending ? { ...row, resolvedAt: ending.at } : row,
  };
}

export const incidentMessages = (findChanges: FindNearbyChanges): OutboxHandler => ({
  name: INCIDENT_HANDLER,

  async prepare(entry) {
    const channel = await findChannel(entry.destination);
    if (!channel) return null;
    const waiting = await readTurns(entry, { all: channel.digests });
    const claimed = waiting.find(({ entryId }) => entryId === entry.id);
    // Such a channel takes one row at a time, so a new alert would wait for each of these.
    const stale = waiting.filter((turn) => turn !== claimed && turn.event === null);
    await discardEntries(
      db(),
      stale.map(({ entryId }) => entryId),
    );
    if (!claimed?.event) return null;

    const { event } = claimed;
    const alike = waiting.filter((turn) => turn.event === event);
    const isDigest = alike.length > 1 && (await isInBurst(channel.id));
    const words = await (isDigest
      ? wordDigest(event, alike, now(), findChanges)
      : wordSingle(event, claimed, findChanges));
    if (!words) return null;
    const link = await linkTo(entry.projectId, isDigest ? '/incidents' : `/incidents/${claimed.id}`);
    return {
      send: () => sendToChannel(channel, { ...words, link }),
      ...recorders(channel, event, { claimed, turns: isDigest ? alike : [claimed] }),
    };
  },
});

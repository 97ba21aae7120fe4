import { createHash } from 'node:crypto';
import type { IncidentEvent, Message } from '@/lib/notify/message';
import type { Turn } from './read-turns';

const MOST_LISTED = 20;

const VERDICTS: Record<IncidentEvent, string> = {
  'incident.opened': 'opened',
  'incident.updated': 'got worse',
  'incident.reminder': 'are still open',
  'incident.resolved': 'ended',
};

function lineOf({ title, severity, dependents, resolvedAt, payload: { ending } }: Turn): string {
  if (ending) return `${ending.reason === null ? 'Resolved' : 'Closed'}: ${title}`;
  const notes = [
    severity === 'warning' && 'warning',
    dependents > 0 && `and ${dependents} behind it`,
    resolvedAt !== null && 'over by now',
  ].filter(Boolean);
  return notes.length > 0 ? `${title} (${notes.join(', ')})` : title;
}

/** One message for several incidents, which come with the critical ones first. */
export function wordDigest(event: IncidentEvent, turns: Turn[]): Omit<Message, 'link'> {
  const critical = turns.filter(({ severity }) => severity === 'critical').length;
  const share = critical === 0 ? 'all warnings' : `${critical === turns.length ? 'all' : critical} critical`;
  const unlisted = turns.length - MOST_LISTED;
  // A receiver that drops repeats must not drop a retry that lists more.
  const members = turns.map(({ messageId }) => messageId).join();
  return {
    id: createHash('sha256').update(members).digest('hex').slice(0, 32),
    event,
    title: `${turns.length} incidents ${VERDICTS[event]}${event === 'incident.resolved' ? '' : `, ${share}`}`,
    lines: [...turns.slice(0, MOST_LISTED).map(lineOf), ...(unlisted > 0 ? [`and ${unlisted} more`] : [])],
    incident: null,
    severity: critical > 0 ? 'critical' : 'warning',
  };
}

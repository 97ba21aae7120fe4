import type { IncidentEvent } from '@/lib/notify/message';
import type { Channel } from '@/lib/notify/stored';
import type { Reminders } from '../contracts';
import type { Notice } from '../messages/notice';
import type { Case } from './case';

export interface Route extends Pick<Channel, 'id' | 'severity' | 'afterMs'> {
  services: Set<string> | null;
}

/** Where a channel stands with an incident, once all that waits for it is delivered. */
export interface Standing {
  told: boolean;
  /** The latest that it has had, or that was given up. */
  round: number;
  isWaiting: boolean;
}

export interface Audience {
  routes: Route[];
  standingOf: (incidentId: string, channelId: string) => Standing | undefined;
  reminders: Reminders;
}

function matches({ services, severity }: Route, { row, members }: Case): boolean {
  if (severity === 'critical' && row.severity !== 'critical') return false;
  return services === null || members.some(({ service }) => service === null || services.has(service));
}

function isReminderDue(
  { row, isFailing, resumes }: Case,
  { criticalMs, warningMs }: Reminders,
  now: number,
): boolean {
  const everyMs = row.severity === 'critical' ? criticalMs : warningMs;
  const isTime = resumes || (everyMs > 0 && now - row.announcedAt >= everyMs);
  return isTime && isFailing && row.acknowledgedAt === null;
}

/** What each channel is owed about an incident that nothing keeps quiet. */
export function address(each: Case, { routes, standingOf, reminders }: Audience, now: number): Notice[] {
  const { row } = each;
  if (row.pagedSince === null) row.announcedAt = now;
  const pagedSince = (row.pagedSince ??= now);
  const reminds = isReminderDue(each, reminders, now);
  // Counting from now, not from when it was due, so that downtime leaves one reminder and no backlog.
  if (reminds) row.announcedAt = now;

  function isItsTurn({ afterMs }: Route): boolean {
    if (afterMs === 0) return true;
    if (!each.isFailing || row.acknowledgedAt !== null) return false;
    if (pagedSince + afterMs > now) each.lookAgainAt(pagedSince + afterMs);
    return pagedSince + afterMs <= now;
  }

  function eventsFor(route: Route): IncidentEvent[] {
    const { told = false, round = 0, isWaiting = false } = standingOf(row.id, route.id) ?? {};
    if (told && row.resolvedAt !== null) return [];
    if (told && round < row.round) return ['incident.updated'];
    if (told) return reminds && !isWaiting ? ['incident.reminder'] : [];
    const wasGivenUp = round === row.round && !reminds;
    if (wasGivenUp || !matches(route, each) || !isItsTurn(route)) return [];
    return row.resolvedAt === null ? ['incident.opened'] : ['incident.opened', 'incident.resolved'];
  }

  const ending = row.resolvedAt === null ? undefined : { at: row.resolvedAt, reason: row.closeReason };
  return routes.flatMap((route) =>
    eventsFor(route).map((event) => ({
      incidentId: row.id,
      channelId: route.id,
      goesFirst: row.severity === 'critical' && (event === 'incident.opened' || event === 'incident.updated'),
      ...(event === 'incident.resolved' ? { event, ending } : { event, round: row.round }),
    })),
  );
}

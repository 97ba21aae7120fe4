import type { PublicStatus, ShownIncident } from '../snapshot/contracts';
import { markup } from './html';
import { updateList } from './incidents';

const MOST_ENTRIES = 50;

const iso = (time: number) => new Date(time).toISOString();

const changedAt = ({ updates }: ShownIncident) =>
  Math.max(...updates.map(({ at, editedAt }) => editedAt ?? at));

/** An entry for each incident. Its id holds no address, so a new domain repeats nothing in readers. */
export function atomFeed({ title, url, incidents }: PublicStatus): string {
  const latest = incidents.toSorted((a, b) => changedAt(b) - changedAt(a)).slice(0, MOST_ENTRIES);
  const entries = latest.map(
    (incident) => markup`<entry><id>urn:kogut:incident:${incident.id}</id><title>${incident.title}</title>
      <link href="${incident.url}"/><category term="${incident.status}"/>
      <published>${iso(incident.startedAt)}</published><updated>${iso(changedAt(incident))}</updated>
      <content type="html">${updateList(incident.updates).text}</content></entry>`,
  );
  return markup`<?xml version="1.0" encoding="utf-8"?>
    <feed xmlns="http://www.w3.org/2005/Atom"><id>${url}</id><title>${title}</title>
    <author><name>${title}</name></author><updated>${iso(latest[0] ? changedAt(latest[0]) : 0)}</updated>
    <link href="${url}"/><link rel="self" href="${new URL('/status/feed.atom', url).href}"/>${entries}</feed>`
    .text;
}

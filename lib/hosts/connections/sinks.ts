import type { Sink } from '@/lib/platform/storage/sink';
import type { Connection, hostListeners } from './schema';

export const listenersSink: Sink<typeof hostListeners.$inferSelect> = {
  name: 'host_listeners',
  sizeOf: ({ listeners }) => 100 + 150 * listeners.length,
  insert: (sql, rows) => sql`
    insert into host_listeners as stored (host_id, seen_at, listeners)
    select distinct on ("hostId") "hostId", "seenAt", listeners
    from json_to_recordset(${JSON.stringify(rows)}::text::json)
      as given ("hostId" text, "seenAt" bigint, listeners jsonb)
    where exists (select from hosts where id = "hostId")
    order by "hostId", "seenAt" desc
    on conflict (host_id) do update set seen_at = excluded.seen_at, listeners = excluded.listeners
    where excluded.seen_at >= stored.seen_at`,
};

export const connectionsSink: Sink<Connection> = {
  name: 'host_connections',
  sizeOf: ({ name }) => 200 + name.length,
  insert: (sql, rows) => sql`
    insert into host_connections as stored
      (host_id, kind, name, address, port, count, rtt_ms, first_seen_at, last_seen_at)
    select distinct on (1, 2, 3, 4, 5)
      "hostId", kind, name, address, port, count, "rttMs", "firstSeenAt", "lastSeenAt"
    from json_to_recordset(${JSON.stringify(rows)}::text::json) as given (
      "hostId" text, kind text, name text, address text, port int,
      count int, "rttMs" float8, "firstSeenAt" bigint, "lastSeenAt" bigint)
    where exists (select from hosts where id = "hostId")
    order by 1, 2, 3, 4, 5, "lastSeenAt" desc
    on conflict (host_id, kind, name, address, port) do update
      set count = excluded.count, rtt_ms = excluded.rtt_ms, last_seen_at = excluded.last_seen_at
    where excluded.last_seen_at >= stored.last_seen_at`,
};

import { z } from 'zod';

export const SLOW_SECONDS = 2;
export const MOST_QUERIES = 5;
export const LONGEST_QUERY = 300;

const amount = z.number().nonnegative();
const sessions = z.object({
  count: amount,
  longestSeconds: amount,
  /** The longest first, without literals. */
  queries: z.array(z.string().max(LONGEST_QUERY)).max(MOST_QUERIES),
});

/** What a `postgres` check learns of its server. A figure that could not be read is null. */
export const postgresStatistics = z.object({
  server: z.object({ version: z.string().max(100), isStandby: z.boolean(), seesAll: z.boolean() }).nullable(),
  connections: z.object({ used: amount, most: amount }).nullable(),
  slow: sessions.nullable(),
  /** Its `queries` are those of the sessions that hold the locks. */
  locks: sessions.nullable(),
  replication: z.object({ replicas: amount, lagSeconds: amount.nullable() }).nullable(),
  wraparound: z.object({ age: amount }).nullable(),
});
export type PostgresStatistics = z.infer<typeof postgresStatistics>;

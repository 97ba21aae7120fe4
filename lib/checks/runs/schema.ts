import { doublePrecision, index, integer, json, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { bytes, instant } from '@/lib/platform/database/columns';
import { DAY, HOUR } from '@/lib/platform/duration';
import { laidOut } from '@/lib/platform/storage/layout';
import type { PostgresStatistics } from '@/lib/probes/postgres/statistics';
import type { Beat } from '../contracts';

/** The runs that were down or degraded, and any other that had something to say. */
export const runDetails = laidOut(
  pgTable(
    'run_details',
    {
      ts: instant().notNull(),
      latencyMs: doublePrecision(),
      serial: integer().notNull(),
      status: text().$type<Beat['status']>().notNull(),
      detail: text(),
    },
    (table) => [index().on(table.serial, table.ts)],
  ),
  { partitionBy: { column: 'ts', spanMs: DAY } },
);

/** The newest statistics of each `postgres` check. */
export const postgresReadings = pgTable('postgres_readings', {
  serial: integer().primaryKey(),
  ts: instant().notNull(),
  statistics: json().$type<PostgresStatistics>().notNull(),
});

/** The services and projects that have rollups of their own. Keys are negative, apart from checks' serials. */
export const runGroups = pgTable('run_groups', {
  id: text().primaryKey(),
  key: integer().generatedAlwaysAsIdentity({
    startWith: -1,
    increment: -1,
    maxValue: -1,
    minValue: -(2 ** 31),
  }),
});

/** The groups whose rollups hold each check's runs. After a move or a deletion it lags behind `checks`. */
export const talliedChecks = pgTable('tallied_checks', {
  serial: integer().primaryKey(),
  checkId: text().notNull(),
  serviceId: text(),
  projectId: text(),
});

const tallyTable = (name: string, spanMs: number) =>
  laidOut(
    pgTable(
      name,
      { start: instant().notNull(), key: integer().notNull(), data: bytes().notNull() },
      (table) => [primaryKey({ columns: [table.key, table.start] })],
    ),
    { partitionBy: { column: 'start', spanMs } },
  );

export const runsByMinute = tallyTable('runs_by_minute', HOUR);
export const runsByHalfHour = tallyTable('runs_by_half_hour', 2 * DAY);
export const runsByFourHours = tallyTable('runs_by_four_hours', 14 * DAY);
export const runsByDay = tallyTable('runs_by_day', 56 * DAY);
export const runsByWeek = tallyTable('runs_by_week', 112 * DAY);

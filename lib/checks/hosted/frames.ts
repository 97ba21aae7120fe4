import { z } from 'zod';
import { DAY, SECOND } from '@/lib/platform/duration';
import { duration, line } from '@/lib/platform/fields';
import { PHASES } from '@/lib/probes/kind';
import { postgresStatistics } from '@/lib/probes/postgres/statistics';
import { serviceName } from '@/lib/services/contracts';

export const MOST_COMMANDS = 200;

const text = z
  .string()
  .max(2000)
  .transform((given) => given.replace(/[\p{Cc}\p{Surrogate}]/gu, ' '));
/** What a `Date` can hold. */
const time = z.int().min(-8e15).max(8e15);

const result = z.object({
  status: z.enum(['up', 'degraded', 'down', 'unknown']),
  latencyMs: z.number().nonnegative().nullable(),
  detail: text,
  timings: z.partialRecord(z.enum(PHASES), z.number()).optional(),
  expiry: z
    .object({ kind: z.literal('certificate'), subject: text, issued: time.nullable(), expires: time })
    .optional(),
});

const run = result.extend({
  /** Healthy from its first try. */
  isOrdinary: z.boolean().default(false),
  /** The agent saw another status before it. Kept for runs that arrive after newer ones. */
  isChange: z.boolean().default(false),
});

export const runFrame = run.extend({
  id: line(100),
  revision: z.int(),
  /** The `recheckAt` that this run answers. */
  recheckAt: z.number().nullish(),
  statistics: postgresStatistics.optional().catch(undefined),
});

/** All that kogut learns of a command check. */
export const commandCheck = z.object({
  name: line(200),
  service: serviceName,
  everyMs: duration(SECOND, DAY),
});

export const commandsFrame = z.object({ checks: z.array(commandCheck).max(MOST_COMMANDS) });

export const commandFrame = run.extend({
  name: commandCheck.shape.name,
  service: commandCheck.shape.service,
  value: z.number().optional(),
});

export const trialFrame = result.extend({ id: line(100) });

/** The answer of `GET /agent/v1/poll`. An agent reads each `input` for itself, so one it does not know spoils no other. */
export const assignments = z.object({
  version: z.string(),
  checks: z.array(
    z.object({
      id: z.string(),
      serial: z.number(),
      revision: z.number(),
      known: z.enum(['up', 'degraded', 'down']).nullable(),
      recheckAt: z.number().nullable(),
      input: z.unknown(),
    }),
  ),
  trials: z.array(z.object({ id: z.string(), input: z.unknown() })),
});
export type Assignments = z.output<typeof assignments>;

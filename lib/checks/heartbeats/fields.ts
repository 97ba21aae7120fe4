import { z } from 'zod';
import { DAY, SECOND } from '@/lib/platform/duration';
import { duration, line, text } from '@/lib/platform/fields';
import { isZone } from '@/lib/platform/zone';
import { parseCron } from './cron';

const LONGEST_MS = 366 * DAY;

export const PING_TOKEN = /^[\w.~-]{8,128}$/;

export const pingToken = line(200).regex(
  PING_TOKEN,
  'must be 8 to 128 letters, digits, dashes or underscores',
);

function faultOfCron(expression: string): string | null {
  try {
    return parseCron(expression).nextOnWall(0) === Infinity ? 'names a date that never comes' : null;
  } catch (error) {
    return (error as Error).message;
  }
}

const cronField = text(200)
  .overwrite((typed) => typed.replace(/\s+/g, ' '))
  .superRefine((expression, context) => {
    const message = expression && faultOfCron(expression);
    if (message) context.addIssue({ code: 'custom', message });
  });

export const heartbeatFields = z
  .strictObject({
    kind: z.literal('heartbeat'),
    everyMs: duration(SECOND, LONGEST_MS).nullish().meta({ title: 'Expect a ping every', placeholder: '1h' }),
    cron: cronField.nullish().meta({ title: 'Cron expression', placeholder: '0 3 * * *' }),
    timezone: line(100)
      .refine(isZone, 'must be a time zone, such as Europe/Copenhagen')
      .nullish()
      .meta({ title: 'Time zone', placeholder: 'UTC' }),
    graceMs: duration(SECOND, LONGEST_MS).nullish().meta({
      title: 'Grace',
      description: 'How late a ping may be, and how long a run may take.',
    }),
    retries: z.int().min(0).max(10).nullish().meta({
      title: 'Retries',
      description: 'Reported failures in a row that raise no alert yet.',
      placeholder: '0',
    }),
  })
  .superRefine(({ everyMs, cron }, context) => {
    if (everyMs == null && cron == null) {
      context.addIssue({
        code: 'custom',
        path: ['everyMs'],
        message: 'is required, unless there is a cron expression',
      });
    } else if (everyMs != null && cron != null) {
      context.addIssue({
        code: 'custom',
        path: ['cron'],
        message: 'cannot be given together with an interval',
      });
    }
  });

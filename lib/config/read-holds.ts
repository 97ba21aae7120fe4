import { z } from 'zod';
import { holdFields, holdInput, LONGEST_DAYS, type HoldKind } from '@/lib/holds/input';
import { END_OF_DAY, readTime } from '@/lib/holds/typed-time';
import { DAY, SECOND } from '@/lib/platform/duration';
import { duration } from '@/lib/platform/fields';
import { validate } from '@/lib/platform/validation';
import { project } from './entries';
import type { TableReader } from './table-reader';

// A date of the TOML parser prints as it was written, with or without an offset.
const writtenTime = z.preprocess(
  (value) => (value instanceof Date ? value.toISOString() : value),
  z.string({ error: ({ input }) => (input === undefined ? undefined : 'must be a date and a time') }),
);

export const holdTable = holdFields.extend({
  project,
  starts: writtenTime.describe('A date and a time, with or without quotes'),
  ends: writtenTime.optional().describe('A date and a time'),
  durationMs: duration(SECOND, LONGEST_DAYS * DAY)
    .optional()
    .describe('In place of ends'),
  until: writtenTime.optional().describe('When the repeats stop. A date alone means the end of that day'),
});

function readHold(reader: TableReader, table: unknown, path: PropertyKey[]) {
  const written = reader.read(holdTable, table, path);
  if (!written) return null;
  const { project, durationMs, ...fields } = written;
  const faultsBefore = reader.faults.length;

  function timeOf(key: 'starts' | 'ends' | 'until', timeOfDay?: string) {
    const text = fields[key];
    const time = text === undefined ? text : readTime(text, fields.timezone, timeOfDay);
    if (typeof time !== 'object') return time;
    reader.fault([...path, key], time.problem);
  }

  const starts = timeOf('starts');
  const ends = starts && durationMs ? starts + durationMs : timeOf('ends');
  const until = timeOf('until', END_OF_DAY);
  if (durationMs && fields.ends) reader.fault([...path, 'duration'], 'cannot stand beside ends');
  if (reader.faults.length > faultsBefore) return null;

  const result = validate(holdInput, { ...fields, starts, ends, until });
  if (!result.faults) return { project, input: result.value };
  for (const {
    path: [key = ''],
    message,
  } of result.faults)
    reader.fault([...path, durationMs && key === 'ends' ? 'duration' : key], message);
  return null;
}

export function readHoldTables(reader: TableReader, kind: HoldKind, tables: unknown[]) {
  return tables.flatMap((table, index) => {
    const hold = readHold(reader, table, [kind, index]);
    return hold ? [{ ...hold, kind }] : [];
  });
}

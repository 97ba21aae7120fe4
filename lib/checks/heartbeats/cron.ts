import { Cron } from 'croner';
import { HOUR } from '@/lib/platform/duration';
import { zoneOffset } from '@/lib/platform/zone';

/** Cron takes a larger step of the clock for a correction, and neither catches up nor holds back. */
const LARGEST_SHIFT_MS = 3 * HOUR;

const NICKNAMES: Record<string, string> = {
  '@yearly': '0 0 1 1 *',
  '@annually': '0 0 1 1 *',
  '@monthly': '0 0 1 * *',
  '@weekly': '0 0 * * 0',
  '@daily': '0 0 * * *',
  '@midnight': '0 0 * * *',
  '@hourly': '0 * * * *',
};

export interface CronLine {
  /** The five fields, also when a nickname was given. */
  fields: string;
  /** Whether the day of the month and the weekday must both match. */
  needsBothDays: boolean;
  /** Neither its minute nor its hour starts with `*`. */
  hasFixedTime: boolean;
  /** The next match on a clock that never shifts; Infinity when there is none. */
  nextOnWall(after: number): number;
}

/** Throws an error whose message can follow the field's name. */
export function parseCron(expression: string): CronLine {
  const fields = expression.replace(/^@\w+$/, (name) => NICKNAMES[name.toLowerCase()] ?? name);
  const starred = fields.split(' ').map((field) => field.startsWith('*'));
  if (starred.length !== 5)
    throw new Error('must have five fields (minute, hour, day, month, weekday), such as 0 3 * * *');
  const needsBothDays = starred[2]! || starred[4]!;
  try {
    const cron = new Cron(fields, { utcOffset: 0, domAndDow: needsBothDays, sloppyRanges: true });
    const nextOnWall = (after: number) => cron.nextRun(new Date(after))?.getTime() ?? Infinity;
    return { fields, needsBothDays, hasFixedTime: !starred[0] && !starred[1], nextOnWall };
  } catch (cause) {
    const reason = (cause as Error).message.replace(/^\w+: (Syntax error, )?/, '');
    throw new Error(`cannot be read: ${reason}`, { cause });
  }
}

/** The first moment of the new offset, given a time before the shift and one after it. */
function shiftBetween(before: number, after: number, zone: string): number {
  const offset = zoneOffset(before, zone);
  while (after - before > 1) {
    const middle = Math.floor((before + after) / 2);
    if (zoneOffset(middle, zone) === offset) before = middle;
    else after = middle;
  }
  return after;
}

function isSecondShowing(at: number, zone: string): boolean {
  const offset = zoneOffset(at, zone);
  const setBack = zoneOffset(at - LARGEST_SHIFT_MS, zone) - offset;
  return setBack > 0 && setBack < LARGEST_SHIFT_MS && zoneOffset(at - setBack, zone) !== offset;
}

/**
 * When Vixie cron next runs a line. A fixed time that the clocks skip runs right after the jump, and one
 * that they repeat runs once. Any other line follows the wall clock.
 */
export function nextCronTime(line: CronLine, zone: string, after: number): number {
  for (let from = Math.floor(after) + 1; ;) {
    const offset = zoneOffset(from - 1, zone);
    const at = line.nextOnWall(from - 1 + offset) - offset;
    if (at === Infinity) return at;
    const shifted = [Math.min(at, from + LARGEST_SHIFT_MS), at].find(
      (time) => zoneOffset(time, zone) !== offset,
    );
    if (shifted === undefined) {
      if (!line.hasFixedTime || !isSecondShowing(at, zone)) return at;
      from = at + 1;
      continue;
    }
    const shift = shiftBetween(from - 1, shifted, zone);
    const newOffset = zoneOffset(shift, zone);
    const jump = newOffset - offset;
    const isSkipped = line.hasFixedTime && jump < LARGEST_SHIFT_MS && at < shift + jump;
    const matchesAtShift = line.nextOnWall(shift + newOffset - 1) === shift + newOffset;
    if (isSkipped || (matchesAtShift && !(line.hasFixedTime && isSecondShowing(shift, zone)))) return shift;
    from = shift + 1;
  }
}

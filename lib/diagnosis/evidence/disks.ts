import { percent } from '@/lib/health/inspections/wording';
import { isIgnoredMount } from '@/lib/hosts/thresholds';
import { strongestOf, type Finding } from '../machine/finding';
import { examineHosts, type Aspect } from '../machine/host-looks';
import { findBreach } from '../statistics/excursion';
import { quote } from '../words/quote';

const FULL = 98;
const BRIM = 99.5;
const BUSY = 90;
const ROOMS = [
  { figure: 'disk', of: 'space', advice: 'old logs, images and backups' },
  { figure: 'inodes', of: 'inodes', advice: 'small files, such as sessions and caches' },
] as const;

/** A disk does no harm until it is full, and then at once, however slowly it got there. */
const findFull: Aspect['find'] = ({ name, lines, thresholds }, span, { scope }) => {
  const isSubject = scope.host === name;
  const limit = isSubject ? Math.min(FULL, thresholds.disk ?? FULL) : FULL;
  return ROOMS.flatMap(({ figure, of, advice }) =>
    (lines[figure] ?? []).flatMap(({ name: mount, points }): Finding[] => {
      const until = points.filter(([time]) => time <= span.to);
      const last = until.findLastIndex(([time, used]) => time >= span.from && used >= limit);
      if (last < 0 || isIgnoredMount(mount, thresholds.ignoreMounts)) return [];
      const used = until[last]![1];
      // One that never moved, such as a read-only image, was as full while all was well.
      const hasGrown = until[0]![1] < used;
      const wasAsFull = !hasGrown && until[0]![0] < span.from && !isSubject;
      const finding: Finding = {
        kind: 'disk',
        strength: wasAsFull ? 0.3 : used >= BRIM || isSubject ? 0.95 : 0.6,
        began: until.find(([, each]) => each >= (used >= BRIM ? BRIM : limit))![0],
        title: `The disk ${quote(mount)} on ${name} is ${used >= FULL ? '' : 'nearly '}out of ${of}`,
        text: `${quote(mount)} on ${name} has used ${percent(used)} of its ${of}${hasGrown ? `, up from ${percent(until[0]![1])}` : ''}.`,
        points,
        fix: `Free ${of} on ${quote(mount)} of ${name} by deleting ${advice}, or grow the disk.`,
      };
      return [finding];
    }),
  );
};

const findSlow: Aspect['find'] = ({ name, lines }, span) =>
  strongestOf(
    lines.ioBusy,
    (points) => findBreach(points, span, BUSY),
    ({ usual, level }, device) => ({
      kind: 'disk',
      title: `The disk ${quote(device)} on ${name} cannot keep up`,
      text: `${quote(device)} on ${name} is busy ${percent(level)} of the time; ${percent(usual)} is usual.`,
      fix: `Pause what reads or writes the most on ${name}, such as a backup, or give it a faster disk.`,
    }),
  );

export const examineDisks = examineHosts([
  {
    what: 'disks',
    figures: ['disk', 'inodes', 'ioBusy'],
    find: (...host) => [...findFull(...host), ...findSlow(...host)],
  },
]);

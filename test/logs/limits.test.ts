import { expect, test } from 'vitest';
import { readPatternCounts } from '@/lib/logs/counts/read-patterns';
import { rollUpLogs } from '@/lib/logs/counts/roll-up';
import { findLogs } from '@/lib/logs/read/search';
import { chartLogs, rankPatterns } from '@/lib/logs/read/summaries';
import { followLogs } from '@/lib/logs/read/tail';
import { mergeLogBatches } from '@/lib/logs/store/merge';
import { expireLogs } from '@/lib/logs/store/retention';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { createProject, storeLines } from './send';

useDatabase();
const START = Date.UTC(2027, 2, 2, 12);
const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const spelled = (n) =>
  [...String(n)].map((digit) => 'cat dog eel fox gnu hen owl pig ram yak'.split(' ')[digit]).join(' ');

test('past 500 patterns in a day lines count as one, but errors keep their own room', async () => {
  const clock = stopClockAt(START);
  const projectIds = [await createProject('capped')];
  const counts = () =>
    readPatternCounts({ projectIds, from: clock.now(), to: clock.now() + 1, stepMs: MINUTE });
  await storeLines(
    'capped',
    times(520, (i) => ({ body: `saw ${spelled(i)}` })),
  );
  await storeLines('capped', [{ body: 'one more' }, { body: 'broke', severity: 'error' }]);
  const capped = await counts();
  expect(capped).toHaveLength(502);
  expect(capped.filter(({ count }) => count > 1)).toMatchObject([{ id: 'other', count: 21 }]);
  expect(capped.filter(({ severity }) => severity)).toMatchObject([{ template: 'broke' }]);
  expect((await findLogs(projectIds, { pattern: 'other' })).entries).toHaveLength(21);

  clock.advance(DAY + MINUTE);
  await storeLines('capped', [{ body: 'one more' }]);
  expect(await counts()).toMatchObject([{ template: 'one more' }]);
});

test('too many lines to read give an estimate that says so, while a rare word stays exact', async () => {
  stopClockAt(START);
  const projectIds = [await createProject('busy')];
  const body = (i) => `${i % 4 ? 'hit' : 'miss'} ${i === 70 ? 'needle' : ''}${' '.repeat(12_000)}`;
  for (let at = 0; at < 2000; at += 500)
    await storeLines(
      'busy',
      times(500, (i) => ({ ts: START - 100 * (at + i + 1), body: body(at + i) })),
    );
  const common = await chartLogs(projectIds, { search: 'miss' });
  expect(common.estimated).toBe(true);
  expect(Math.abs(common.total - 500)).toBeLessThan(25);
  expect(await chartLogs(projectIds, { search: 'needle' })).toMatchObject({ estimated: false, total: 1 });
  expect(await chartLogs(projectIds, {})).toMatchObject({ estimated: false, total: 2000 });

  const page = await findLogs(projectIds, { limit: 1000 });
  const next = await findLogs(projectIds, { limit: 1, cursor: page.nextCursor });
  expect(page.entries.length).toBeLessThan(1000);
  expect(next.entries[0].ts).toBe(page.entries.at(-1).ts - 100);
});

test('merging is no arrival, and a tail that was away for it says so', async () => {
  const clock = stopClockAt(START);
  const projectIds = [await createProject('merged')];
  const early = await followLogs(projectIds, {});
  for (const body of ['one', 'two']) await storeLines('merged', [{ body }]);
  clock.advance(3 * MINUTE);
  const [{ cursor }, before] = [await followLogs(projectIds, {}), await findLogs(projectIds, {})];
  await mergeLogBatches();
  expect(await followLogs(projectIds, { cursor })).toMatchObject({ entries: [], skipped: false });
  expect(await followLogs(projectIds, { cursor: early.cursor })).toMatchObject({ skipped: true });
  expect(await findLogs(projectIds, {})).toEqual(before);
});

test('lines and counts expire together, and first seen outlives them', async () => {
  const clock = stopClockAt(START);
  const projectIds = [await createProject('aged')];
  await storeLines('aged', [{ body: 'backup done' }]);
  await storeLines('aged', [{ body: 'backup done', ts: START - HOUR }]);
  await rollUpLogs();
  clock.advance(9 * DAY);
  await expireLogs();
  await storeLines('aged', [{ body: 'backup done' }]);
  clock.advance(1);
  expect((await findLogs(projectIds, { range: '30d' })).entries).toHaveLength(1);
  expect((await rankPatterns(projectIds, { range: '30d' })).patterns).toMatchObject([
    { count: 1, firstSeen: START - HOUR, lastSeen: START + 9 * DAY },
  ]);
});

import { beforeEach, expect, test } from 'vitest';
import { setClock } from '@/lib/platform/clock';
import { closeDatabase, db } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { write } from '@/lib/platform/storage/writer';
import { admitSeries } from '@/lib/series/admit';
import { samplesPart } from '@/lib/series/append';
import { labelNames, labelValues, metricNames } from '@/lib/series/catalog';
import { compactSeries } from '@/lib/series/compact';
import { findSeries } from '@/lib/series/find';
import { seriesUsage } from '@/lib/series/leases';
import { metricsSetting } from '@/lib/series/limits';
import { matchesLabels } from '@/lib/series/matcher';
import { readMetadata, saveMetadata } from '@/lib/series/metadata';
import { pruneSeries } from '@/lib/series/prune';
import { readSeries } from '@/lib/series/read';
import { useDatabase } from '../support/database';

useDatabase();

const START = Date.UTC(2027, 0, 10);
const ALWAYS = { from: 0, to: Number.MAX_SAFE_INTEGER };
let time;
let project;
beforeEach(async ({ task }) => {
  [time, project] = [START, task.id];
  setClock(() => time);
  await metricsSetting.write(db(), { maxSeries: 100_000 });
});

const admit = (all, into = project) =>
  admitSeries(
    into,
    all.map((labels) => JSON.stringify(labels)),
    (key) => ({ labels: JSON.parse(key) }),
  );
const named = (...names) => names.map((name) => ({ __name__: name }));
const is = (name, operator, value) => ({ name, operator, value });

async function store(all, at = time, into = project) {
  const { ids } = await admit(all, into);
  const samples = { times: new Float64Array(ids.length).fill(at), values: Float64Array.from(ids) };
  await write([samplesPart('metricsMs', ids, samples)]);
  return ids;
}

async function namesFound(matchers, range = ALWAYS) {
  return (await findSeries([project], 'metricsMs', matchers, range))
    .map(({ labels }) => labels.__name__)
    .sort();
}

test('the cap refuses only the excess, in every process, and idle series make room', async () => {
  await metricsSetting.write(db(), { maxSeries: 3 });
  const first = await admit(named('a', 'b', 'a', 'c', 'd'));
  expect(first.ids.map(Boolean)).toEqual([true, true, true, true, false]);
  expect(first.refusals).toEqual([expect.stringMatching(/^metric "d": .* limit of 3 active series/)]);
  const repeated = await admitSeries(project, ['{"__name__":"d"}'], () => expect.unreachable());
  expect(repeated).toEqual({ ids: [0], refusals: first.refusals });
  expect((await admit(named('d'), 'another')).refusals).toEqual([]);

  // A new pool remembers nothing, like another process.
  await closeDatabase();
  expect((await admit(named('e', 'b'))).ids).toEqual([0, first.ids[1]]);
  for (; time <= START + 3 * HOUR; time += 20 * MINUTE)
    expect((await admit(named('a'))).ids).toEqual([first.ids[0]]);
  expect(await seriesUsage([project])).toEqual({ activeSeries: 1, mostActiveSeries: 3 });
  expect((await admit(named('d', 'b', 'c'))).ids).toEqual([expect.toSatisfy(Boolean), first.ids[1], 0]);
  expect((await seriesUsage([project])).activeSeries).toBe(3);
});

test.each([
  [{ job: 'a\0' }, 'metric "m": the label "job" holds a NUL'],
  [{ job: '\ud800' }, 'the label "job" is not valid UTF-8'],
  [{ job: 'é'.repeat(2049) }, 'over 4096 bytes'],
  [Object.fromEntries(Array.from({ length: 128 }, (_, i) => [`l${i}`, 'x'])), 'it has 129 labels'],
  [{ __name__: '' }, 'no metric name'],
  [{ __name__: 'kogut_check_up' }, "kept for kogut's own data"],
])('unfit labels %# are refused by name, and the rest kept', async (labels, reason) => {
  const { ids, refusals } = await admit([
    { __name__: 'm', ...labels },
    { __name__: 'm', job: '' },
    ...named('m'),
  ]);
  expect(ids).toEqual([0, expect.toSatisfy(Boolean), ids[1]]);
  expect(refusals).toEqual([expect.stringContaining(reason)]);
});

test('matchers select the same in the database as in memory', async () => {
  const all = [
    { __name__: 'a', job: 'api' },
    { __name__: 'ab', job: 'a.i' },
    { __name__: 'b', job: 'two\n"lines"', zone: 'x' },
    { __name__: 'c' },
  ];
  await store(all);
  await store(named('foreign'), time, 'another');
  const cases = [
    [[is('job', '=', 'api')], ['a']],
    [[is('job', '=', '')], ['c']],
    [[is('job', '!=', 'api')], ['ab', 'b', 'c']],
    [[is('job', '=~', 'a.i')], ['a', 'ab']],
    [[is('job', '=~', 'a\\.i|')], ['ab', 'c']],
    [[is('job', '=~', 'two.*')], ['b']],
    [[is('job', '=~', 'p.')], []],
    [[is('job', '!~', '.+')], ['c']],
    [[is('job', '=', '\0')], []],
    [
      [is('constructor', '=', ''), is('job', '=~', '.*')],
      ['a', 'ab', 'b', 'c'],
    ],
    [
      [is('job', '!~', '(?i)API'), is('__name__', '=~', '[ac].*')],
      ['ab', 'c'],
    ],
  ];
  for (const [matchers, names] of cases) {
    expect(await namesFound(matchers)).toEqual(names);
    expect(all.filter((labels) => matchesLabels(matchers, labels)).map((labels) => labels.__name__)).toEqual(
      names,
    );
  }
  expect(await labelNames([project], [], ALWAYS)).toEqual(['__name__', 'job', 'zone']);
  const sets = [[is('__name__', '=~', 'a|c')], [is('job', '=', 'a.i')]];
  expect(await labelValues([project], sets, ALWAYS, 'job')).toEqual(['a.i', 'api']);
  expect((await metricNames([project], ALWAYS))[1]).toEqual({ name: 'ab', series: 1 });
});

test('a range finds the series that lived in it, late samples included', async () => {
  await store(named('gone'));
  time += DAY;
  await store(named('new', 'late'));
  await compactSeries();
  const then = { from: START, to: START + HOUR };
  expect(await namesFound([], { from: time, to: time + 1 })).toEqual(['late', 'new']);
  expect(await namesFound([], then)).toEqual(['gone']);
  await store(named('late'), START);
  expect(await namesFound([], then)).toContain('late');
  await compactSeries();
  expect(await namesFound([], then)).toEqual(['gone', 'late']);
});

test('any choice of series is cut whole from waiting batches, within a budget', async () => {
  const all = Array.from({ length: 4000 }, (_, i) => ({ __name__: 'm', i: String(i) }));
  const ids = (await store(all)).sort((a, b) => a - b);
  await store(
    all.filter((_, i) => i % 3 === 0),
    time + 1,
  );
  for (const every of [1, 33, 97, 3999]) {
    const wanted = ids.filter((_, i) => i % every === 0);
    let held = 0;
    const budget = { hold: (count) => (held += count), pause() {} };
    const found = await readSeries('metricsMs', wanted, { from: time, to: time + 1 }, budget);
    expect(wanted.map((id) => [...found.get(id).values])).toEqual(wanted.map((id) => [id]));
    expect(held).toBe(wanted.length);
  }
  const spent = { hold: () => expect.unreachable('over budget'), pause() {} };
  await expect(readSeries('metricsMs', ids, { from: time, to: time + 2 }, spent)).rejects.toThrow(
    'over budget',
  );
  await db().$client`delete from series_batches`;
});

test('the newest metadata stays, in its project', async () => {
  const entry = { name: 'm', type: 'gauge', unit: '', help: 'old' };
  await saveMetadata(project, [entry, { ...entry, name: 'n' }]);
  await saveMetadata(project, [{ ...entry, help: 'new' }]);
  expect(await readMetadata([project], 'm')).toEqual([{ ...entry, help: 'new' }]);
  expect(await readMetadata([project])).toHaveLength(2);
  expect(await readMetadata(['another'])).toEqual([]);
});

test('a series outlives its rollups, is then deleted, and can come back', async () => {
  const [old] = await store(named('m'));
  await compactSeries();
  time += 400 * DAY;
  await pruneSeries();
  expect(await namesFound([])).toEqual(['m']);
  time += 3 * DAY;
  await pruneSeries();
  expect(await namesFound([])).toEqual([]);
  const [again] = await store(named('m'));
  expect(again).not.toBe(old);
  await compactSeries();
  expect([...(await readSeries('metricsMs', [again], ALWAYS)).get(again).times]).toEqual([time]);
});

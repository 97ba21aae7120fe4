import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluateInstant, evaluateRange } from '@/lib/promql/evaluate/evaluate';
import { parseQuery, parseSelector } from '@/lib/promql/parse/parse';
import { QueryError } from '@/lib/promql/result';
import { runScript } from '@/scripts/promql-scripts/run-script';
import { ScriptStore } from '@/scripts/promql-scripts/script-store';

const SCRIPTS = new URL('engine-scripts/', import.meta.url);
const UNLIMITED = { hold() {}, pause: () => undefined };

function storeOf(rows) {
  const store = new ScriptStore();
  store.load({ command: 'load', stepMs: 20_000, addsNative: false, rows });
  return store;
}

describe('scripts', () => {
  test.each(readdirSync(SCRIPTS))('every case of %s passes', async (name) => {
    const outcomes = await runScript(readFileSync(new URL(name, SCRIPTS), 'utf8'));
    expect(outcomes.length).toBeGreaterThan(10);
    expect(outcomes.filter(({ verdict }) => verdict !== 'passed')).toEqual([]);
  });

  test.each([
    ['failed', 'x{n="1"}\n x{n="1"} 1.1'],
    ['failed', 'x{n="1"}\n {n="1"} 1'],
    ['failed', 'x\n x{n="1"} 1'],
    ['failed', 'sort(x)\n expect ordered\n x{n="2"} 2\n x{n="1"} 1'],
    ['failed', '1\n expect fail'],
    ['failed', '1 +\n expect fail msg: another'],
    ['failed', '1\n expect warn\n 1'],
    ['failed', 'quantile(2, x)\n expect no_warn\n {} Inf'],
    ['left out', 'native'],
    ['left out', 'limitk(1, x)\n expect fail'],
    ['passed', 'native offset -1m\n native 3'],
  ])('the runner says "%s" of %j', async (verdict, text) => {
    const load = 'load 1m\n x{n="1"} 1\n x{n="2"} 2\n native {{count:1}} 3\n';
    expect(await runScript(`${load}eval instant at 0 ${text}`)).toMatchObject([{ verdict }]);
  });
});

describe('the parser', () => {
  test.each([
    ['', '1:1: parse error: no expression found in input'],
    ['sum(up', '1:7: parse error: unexpected end of input'],
    ['up +\n  rat(up[5m])', '2:3: parse error: unknown function with name "rat"'],
    [
      'rate(up)',
      '1:6: parse error: expected type range vector in call to function "rate", got instant vector',
    ],
    ['up{job=~"("}', 'missing closing )'],
    ['up{job="\\d"}', 'unknown escape sequence \\d'],
    ['"open', 'unterminated quoted string'],
    ['{job=~".*"}', 'at least one non-empty matcher'],
    [`up{job=~"(abcdef){1000}"}`, 'may add up to at most 5000'],
    ['up[0s]', 'duration must be greater than 0'],
    ['up[5m / 0]', 'division by zero'],
    ['sum(up) offset 1m', 'offset modifier must be preceded by'],
    ['1 > 2', 'must use BOOL modifier'],
    ['mad_over_time(up[5m])', 'function "mad_over_time" is experimental'],
    ['histogram_count(up)', 'function "histogram_count" needs native histograms'],
    ['up + fill(0) up', 'modifier "fill" is experimental'],
  ])('refuses %j', (text, message) => {
    expect(() => parseQuery(text)).toThrow(message);
  });

  test.each([
    ['parentheses', `${'('.repeat(10_000)}1${')'.repeat(10_000)}`],
    ['signs', `${'-'.repeat(20_000)}up`],
    ['operators', `up${' + up'.repeat(4000)}`],
  ])('refuses endless %s', (_, text) => {
    expect(() => parseQuery(text)).toThrow('nested too deeply');
  });

  test('reads a selector, and nothing else as one', () => {
    expect(parseSelector('up{job!~"a|b"} # why')).toEqual([
      { name: '__name__', operator: '=', value: 'up' },
      { name: 'job', operator: '!~', value: 'a|b' },
    ]);
    expect(() => parseSelector('up[5m]')).toThrow('expected a series selector');
  });

  test('throws nothing but a QueryError, and what it accepts can be evaluated', async () => {
    const words = `up x{a="b"} sum topk rate time() by on group_left bool offset @ start() step() or ( ) ( ) [ ] [5m] [5m:] { } , : + - ^ == =~ 1 1. 5m inf " ' \` \\ # \n é`;
    const pieces = fc.array(
      fc.oneof(
        { arbitrary: fc.constantFrom(...words.split(' ')), weight: 20 },
        fc.string({ unit: 'binary' }),
      ),
      { maxLength: 7 },
    );
    let accepted = 0;
    await fc.assert(
      fc.asyncProperty(pieces, fc.constantFrom('', ' '), async (parts, gap) => {
        try {
          await evaluateInstant(parseQuery(parts.join(gap)), 0, storeOf([]), UNLIMITED);
          accepted++;
        } catch (error) {
          expect(error).toBeInstanceOf(QueryError);
        }
      }),
      { seed: 6, numRuns: 3000 },
    );
    expect(accepted).toBeGreaterThan(30);
  });
});

describe('evaluation', () => {
  const point = fc.oneof(
    { arbitrary: fc.integer({ min: -5, max: 50 }), weight: 12 },
    fc.constantFrom(null, null, 'stale', NaN, Infinity),
  );
  const rows = fc
    .array(fc.array(point, { minLength: 10, maxLength: 40 }), { minLength: 4, maxLength: 4 })
    .map((all) =>
      all.map((points, n) => ({
        labels: { __name__: 'x', n: `${n}`, le: ['1', '+Inf'][n % 2], half: `${n >> 1}` },
        points,
      })),
    );
  const overTime = 'sum avg min max count first last present absent stddev stdvar'
    .split(' ')
    .map((name) => `${name}_over_time`);
  const windowed = [...overTime, ...'rate increase delta irate idelta deriv changes resets'.split(' ')];
  const windows = fc.constantFrom('x[1m]', 'x[150s] offset 7s', 'x[9m]', 'x[2m] @ 200', '(x > 9)[3m:25s]');
  const queries = fc.oneof(
    fc.tuple(fc.constantFrom(...windowed), windows).map(([name, window]) => `${name}(${window})`),
    fc
      .tuple(fc.constantFrom('quantile_over_time(time() / 900, W)', 'predict_linear(W, 60)'), windows)
      .map(([call, window]) => call.replace('W', window)),
    fc.constantFrom(
      'topk(2, x)',
      'bottomk by (half) (time() % 3, x)',
      'quantile(0.3, x)',
      'avg by (le) (x) / on (le) group_right x',
      'count_values("v", x)',
      'x > 20 or -x unless x < 3',
      'histogram_quantile(0.4, sum without (n) (x))',
      'vector(scalar(x > 40))',
    ),
  );
  const rounded = (value) => (Number.isFinite(value) ? expect.closeTo(value, 6) : value);

  test('a range query equals its instant queries', async () => {
    await fc.assert(
      fc.asyncProperty(
        rows,
        queries,
        fc.constantFrom(15_000, 30_000, 47_000, 200_000),
        async (loaded, query, stepMs) => {
          const [store, expression] = [storeOf(loaded), parseQuery(query)];
          const steps = { start: 10_000, end: 10_000 + 14 * stepMs, stepMs };
          const { series } = (await evaluateRange(expression, steps, store, UNLIMITED)).value;
          for (let time = steps.start; time <= steps.end; time += stepMs) {
            const { samples } = (await evaluateInstant(expression, time, store, UNLIMITED)).value;
            const atStep = series.filter(({ times }) => times.includes(time));
            expect(
              Object.fromEntries(
                atStep.map(({ labels, times, values }) => [
                  JSON.stringify(labels),
                  values[times.indexOf(time)],
                ]),
              ),
            ).toEqual(
              Object.fromEntries(
                samples.map(({ labels, value }) => [JSON.stringify(labels), rounded(value)]),
              ),
            );
          }
        },
      ),
      { seed: 6, numRuns: 250 },
    );
  });

  const store = storeOf([{ labels: { __name__: 'x' }, points: [1, 2, 3] }]);
  const run = (query, budget = UNLIMITED, source = store) =>
    evaluateInstant(parseQuery(query), 40_000, source, budget);

  test('a budget stops a query by its memory, and at a pause', async () => {
    let held = 0;
    function hold(samples) {
      if ((held += samples) > 100_000) throw new Error('too much');
    }
    await expect(run('max_over_time(vector(1)[10d:1s])', { ...UNLIMITED, hold })).rejects.toThrow('too much');
    expect(held).toBeLessThan(120_000);
    await expect(
      run('sum(rate(x[1m]))', { ...UNLIMITED, pause: () => Promise.reject(new Error('too long')) }),
    ).rejects.toThrow('too long');
  });

  test('a subquery of too many steps and a label that keeps doubling are refused', async () => {
    await expect(run('max_over_time(x[1y:1ms])')).rejects.toThrow('the limit is 1000000');
    const doubled = `${'label_join('.repeat(30)}x${', "__name__", "", "__name__", "__name__")'.repeat(30)}`;
    await expect(run(doubled)).rejects.toThrow('more than 65536 characters');
  });

  test('a series may stay current for longer than five minutes', async () => {
    const hourly = {
      labels: {},
      times: Float64Array.of(-3_000_000),
      values: Float64Array.of(1),
      lookbackMs: 3_600_000,
    };
    expect((await run('x', UNLIMITED, { select: async () => [hourly] })).value.samples).toEqual([
      { labels: {}, value: 1 },
    ]);
  });

  test('a source may give the results of a function itself', async () => {
    const summarize = async ({ fn, windowMs, steps }) => ({
      series: [
        {
          labels: { __name__: 'x', fn },
          times: Float64Array.of(steps.start),
          values: Float64Array.of(windowMs),
        },
      ],
      warnings: ['roughly'],
    });
    expect(await run('rate(x[1h] offset 1d)', UNLIMITED, { summarize })).toEqual({
      value: { type: 'vector', time: 40_000, samples: [{ labels: { fn: 'rate' }, value: 3_600_000 }] },
      warnings: ['PromQL warning: roughly (1:6)'],
      infos: [],
    });
  });
});

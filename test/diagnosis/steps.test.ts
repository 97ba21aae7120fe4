import { describe, expect, test } from 'vitest';
import { examineLogPatterns } from '@/lib/diagnosis/evidence/log-patterns';
import { examineSteps } from '@/lib/diagnosis/evidence/steps';
import { readLogs } from '@/lib/diagnosis/sources/logs';
import { readTraceLines } from '@/lib/logs/read/of-traces';
import { MINUTE } from '@/lib/platform/duration';
import { growTree } from '@/lib/traces/views/tree';
import { createProject, storeLines } from '../logs/send';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';

const START = Date.UTC(2027, 2, 2, 12);
const minute = (n) => START + n * MINUTE;
const times = (length, make) => Array.from({ length }, (_, i) => make(i));
const examined = { from: START, to: minute(6) };
const grid = { ...examined, stepMs: MINUTE };
const window = { from: minute(2), to: minute(6) };
const candidates = new Map(['web', 'cart', 'stock', 'cron'].map((id) => [id, { id, name: id }]));
const scope = { serviceId: 'web', examined, window, candidates };
const unclear = {
  kind: 'unclear',
  began: window.from,
  before: { from: START, to: window.from },
  during: window,
};
const severityOf = (text) => (text.startsWith('!') ? 'error' : 'info');

/** A step is a log line (an error after `!`), a span, a call, or false for none. */
const call = (service, steps = [], more = {}) => ({ service, steps, ...more });
const span = (name) => ({ name });

/** 120 traces, 3 s apart. The fault begins with the 70th. */
function factsOf(request, { hasSpanIds = true } = {}) {
  const patterns = new Map();
  const lines = new Map();
  const sampled = times(120, (i) => {
    const traceId = `trace-${i}`;
    const spans = [];
    let clock = START + i * 3000;
    const open = (parentId, serviceId, kind, endpoint, inside) => {
      const opened = {
        traceId,
        id: `s${spans.length}`,
        parentId,
        serviceId,
        kind,
        endpoint,
        start: (clock += 5),
      };
      spans.push(opened);
      opened.failed = inside?.(opened.id) ?? false;
      opened.durationMs = (clock += 5) - opened.start;
    };
    const serve = (parentId, { service: serviceId, steps, failed }) =>
      open(parentId, serviceId, 'server', `GET /${serviceId}`, (id) => {
        for (const step of steps.filter(Boolean)) {
          if (step.name) open(id, serviceId, 'internal', step.name);
          else if (step.idleMs) clock += step.idleMs;
          else if (step.isBare) serve(id, step);
          else if (step.service) {
            open(id, serviceId, 'client', 'GET', (callId) => {
              clock += step.waitMs ?? 0;
              if (!step.isLost) serve(callId, step);
            });
          } else {
            const line = { serviceId, severity: severityOf(step) };
            patterns.set(serviceId + step, { ...line, id: step, template: step });
            lines
              .get(traceId)
              .push({ ...line, ts: (clock += 5), patternId: step, spanId: hasSpanIds ? id : null });
          }
        }
        return failed;
      });
    lines.set(traceId, []);
    serve(null, request(i >= 70, i));
    return { id: traceId, roots: growTree(spans), isFair: true };
  });
  return { scope, traces: { sampled }, logs: { grid, lines, patterns: [...patterns.values()] } };
}

const cluesOf = (request, options) => examineSteps(factsOf(request, options), unclear).clues;
const blamed = (request, options) => [
  ...new Set(cluesOf(request, options).map(({ serviceId }) => serviceId)),
];

describe('steps in traces', () => {
  const earlyReturn = (broken) =>
    call('web', [
      'got it',
      call('cart', ['begin', !broken && 'priced', !broken && call('stock', ['reserved'])]),
      broken ? '!empty cart' : 'paid',
    ]);

  test('an early return is blamed, not the caller that complains or the callee that idles', () => {
    const [clue, ...others] = cluesOf(earlyReturn);
    expect(others).toEqual([]);
    expect(clue).toMatchObject({ serviceId: 'cart', tells: 'place', kind: 'behaviour' });
    expect(clue.strength).toBeGreaterThan(0.9);
    expect(Math.abs(clue.began - (START + 70 * 3000))).toBeLessThan(100);
    expect(clue.evidence.text).toMatch(
      /^50 of 50 traced requests to `GET \/cart` of cart lack .*0 of 70 before\.$/,
    );
    expect(clue.evidence.link.path).toContain('/explore/traces/trace-119');
    expect([clue.evidence.sparkline[0], clue.evidence.sparkline.at(-1)]).toEqual([0, 1]);
  });

  test('lines without span ids go to the request that was under way', () => {
    const request = (broken) => call('web', [call('cart', ['begin', !broken && 'priced'])]);
    expect(blamed(request, { hasSpanIds: false })).toEqual(['cart']);
  });

  test('a callee that reacts to changed input is a victim, with no logs at all', () => {
    const request = (broken) =>
      call('web', [!broken && span('validate'), call('cart', [span(broken ? 'reject' : 'price')])]);
    expect(blamed(request)).toEqual(['web']);
  });

  test('a step lost from one of several pages that share a span name', () => {
    const request = (broken, i) => call('web', i % 3 === 0 ? ['home'] : ['basket', !broken && 'priced']);
    expect(cluesOf(request)[0].evidence.text).toContain(
      'that have the log line `basket` lack the log line `priced`',
    );
  });

  test('a callee after whose answer a caller breaks off is second, and first when several do', () => {
    const asking = (name, broken) => call(name, [call('stock'), !broken && span('save')]);
    const strongestFirst = (request) =>
      cluesOf(request)
        .sort((a, b) => b.strength - a.strength)
        .map(({ serviceId }) => serviceId);
    expect(strongestFirst((broken) => call('web', [asking('cart', broken)]))).toEqual(['cart', 'stock']);
    const [first] = strongestFirst((broken, i) => call('web', [asking(i % 2 ? 'cart' : 'cron', broken)]));
    expect(first).toBe('stock');
  });

  test('a step lost from the body of a loop of any length', () => {
    const request = (broken, i) =>
      call('web', times(2 + (i % 3), () => ['item', 'sum', !broken && 'sum']).flat());
    expect(cluesOf(request)[0].evidence.text).toContain(
      '`sum` once for each time of the log line `item` instead of 2',
    );
  });

  test('a new error in a fifth of the requests, and its share of the failures', () => {
    const facts = factsOf((broken, i) => {
      const failed = broken && i % 5 === 0;
      return call('web', [call('cart', ['begin', failed && '!no price'], { failed }), !failed && 'paid'], {
        failed,
      });
    });
    const { clues } = examineSteps(facts, { ...unclear, kind: 'errors' });
    expect(clues).toMatchObject([{ serviceId: 'cart', explains: 1 }]);
  });

  test.each([
    ['fails', { failed: true }],
    ['stalls', { waitMs: 2000 }],
    ['leaves no span', { isLost: true }],
  ])('a caller is not blamed when its callee %s', (_, mishap) => {
    const request = (broken) =>
      call('web', [call('cart', [], broken ? mishap : {}), broken ? '!gave up' : 'paid']);
    expect(blamed(request)).toEqual([]);
  });

  test.each([
    ['a branch taken at random', (_, i) => call('web', ['begin', (i * 37) % 11 < 4 && '!declined'])],
    [
      'a call that hangs where callers have no spans of calls',
      (later) =>
        call('web', later ? [{ idleMs: 2000 }, '!timeout'] : [call('cart', [], { isBare: true }), 'paid']),
    ],
    ['a change of order', (later) => call('web', later ? ['a', 'b'] : ['b', 'a'])],
    ['other data in one statement', (later) => call('web', [`picked the city: ${later ? 'Oslo' : 'Rome'}`])],
    ['a recovery', (later) => call('web', later ? ['begin', 'priced', 'paid'] : ['begin', '!no price'])],
    ['lines that stop arriving', (later) => call('web', later ? [] : ['begin', 'paid'])],
    ['the lines of the last seconds', (_, i) => call('web', ['begin', i < 116 && 'paid'])],
    [
      'the requests of a new caller',
      (later, i) =>
        later && i % 2
          ? call('cron', [call('cart', ['begin'])])
          : call('web', [call('cart', ['begin', 'priced'])]),
    ],
  ])('%s is no clue', (_, request) => expect(cluesOf(request)).toEqual([]));
});

describe('log patterns', () => {
  function examine(countsOf, served) {
    const patterns = Object.entries({ chatter: times(6, () => 100), ...countsOf }).map(
      ([template, counts]) => ({
        serviceId: 'cart',
        id: template,
        template,
        severity: severityOf(template),
        counts,
        firstSeen: minute(counts.findIndex(Boolean)),
        serviceFirstSeen: START,
      }),
    );
    const requests = { served: new Map(served && [['cart', served.map((count) => ({ count }))]]) };
    return examineLogPatterns({ scope, requests, logs: { grid, patterns } }, unclear);
  }

  test('a new error is a reason, and outweighs new chatter', () => {
    const counts = [0, 0, 0, 40, 40, 40];
    const [error, chatter] = examine({ retrying: counts, '!no price': counts }).clues;
    expect(error).toMatchObject({ tells: 'reason', began: minute(3) });
    expect(error.evidence.text).toBe(
      'cart logs the error `!no price` 40 times a minute, and never did before.',
    );
    expect(error.strength).toBeGreaterThan(2 * chatter.strength);
  });

  test('a surge counts only beyond the requests', () => {
    const surge = { '!declined': [10, 10, 10, 90, 90, 90] };
    expect(examine(surge, [100, 100, 100, 100, 100, 100]).clues[0].evidence.text).toContain(
      'against 10 before',
    );
    expect(examine(surge, [100, 100, 100, 900, 900, 900]).clues).toEqual([]);
  });

  test('a line vanishes only while its service is still called', () => {
    const gone = { priced: [80, 80, 80, 0, 0, 0] };
    expect(examine(gone).clues[0].title).toBe('cart logs one line far less often: `priced`');
    expect(examine(gone, [80, 80, 80, 0, 0, 0]).clues).toEqual([]);
  });

  test('a rare pattern is not new, and errors that end are no clue', () => {
    expect(examine({ '!rare': [0, 0, 0, 2, 0, 3], '!mended': [50, 50, 50, 0, 0, 0] })).toMatchObject({
      clues: [],
      cleared: [{ serviceId: 'cart' }],
    });
  });
});

describe('the source', () => {
  useDatabase();

  test("gives the candidates' counts, and whole traces within its budget", async () => {
    stopClockAt(examined.to);
    const projectId = await createProject('logged');
    const [first, second, mute] = ['a', 'b', 'c'].map((digit) => digit.repeat(32));
    const spanId = 'd'.repeat(16);
    await storeLines(projectId, [
      { serviceId: 'cart', ts: minute(1) + 9, body: 'no price', severity: 'error', traceId: first, spanId },
      { serviceId: 'cart', ts: minute(1), body: 'begin 1', traceId: first },
      { serviceId: 'elsewhere', ts: minute(1), body: 'begin 1' },
    ]);
    await storeLines(projectId, [{ serviceId: 'cart', ts: minute(4), body: 'begin 2', traceId: second }]);

    const { patterns, lines } = await readLogs({ ...scope, projectId }, [first, mute]);
    expect(Object.fromEntries(patterns.map(({ template, counts }) => [template, counts]))).toEqual({
      'begin <*>': [0, 1, 0, 0, 1, 0],
      'no price': [0, 1, 0, 0, 0, 0],
    });
    expect(lines.get(first)).toMatchObject([{ ts: minute(1) }, { severity: 'error', spanId }]);
    expect([lines.get(mute), lines.get(second)]).toEqual([[], undefined]);
    expect([...(await readTraceLines(projectId, [first, second], examined, 2)).keys()]).toEqual([second]);
    expect((await readLogs({ ...scope, projectId }, [])).lines.size).toBe(0);
  });
});

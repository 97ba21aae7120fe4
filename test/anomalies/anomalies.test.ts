import { describe, expect, test } from 'vitest';
import { randomFrom } from '@/demo/history/random';
import { gridOf } from '@/lib/diagnosis/anomalies/grid';
import { judgeRequests } from '@/lib/diagnosis/anomalies/judge-requests';
import { findAnomalies } from '@/lib/diagnosis/anomalies/list';
import { applyAlerts } from '@/lib/incidents/alerts';
import { transaction } from '@/lib/platform/database/client';
import { HOUR, MINUTE } from '@/lib/platform/duration';
import { NAMED_RANGES } from '@/lib/platform/range';
import { ensureServices } from '@/lib/services/ensure';
import { rollUpSpans } from '@/lib/traces/rollups/roll-up';
import { stopClockAt } from '../support/clock';
import { useDatabase } from '../support/database';
import { reconcile } from '../support/reconcile';
import { span, storeTestSpans } from '../traces/support';
import { minuteOf, minutesBefore, USUAL } from './fleet';

const NOW = Date.UTC(2027, 2, 1, 12, 20);
const RANGE = { from: NOW - HOUR, to: NOW };
const SUBJECT = { id: 'api', name: 'api', slo: null, environment: null, category: 'application' };
const draw = randomFrom(10);

/** `change` gets the minutes that are left until now, from 180 to 1. */
function judge(usual, change = () => ({})) {
  stopClockAt(NOW);
  const grid = gridOf(RANGE);
  const tallies = grid.x.map((start) => minuteOf({ ...usual, ...change((NOW - start) / MINUTE) }, draw));
  return judgeRequests(SUBJECT, grid, tallies);
}

describe('the requests of one service', () => {
  test('at most 1% of healthy services are listed, be they quiet, new, drifting or spiky', () => {
    const healthy = Array.from({ length: 400 }, (_, n) => {
      const usual = {
        perMinute: 0.1 * 600 ** draw(),
        failedShare: 0.008 * draw() ** 2,
        medianMs: 2 * 20 ** draw(),
        scatter: 0.2 + 0.7 * draw(),
      };
      const [age, period] = [2 + 100 * draw(), 15 + Math.floor(25 * draw())];
      const habits = [
        () => ({}),
        (left) => (left > age ? { perMinute: 0 } : {}),
        () => ({
          medianMs: usual.medianMs * (0.75 + 0.6 * draw()),
          failedShare: usual.failedShare * 2 * draw(),
        }),
        (left) => (left % period === 3 ? { medianMs: 150, scatter: 0.3, failedShare: 0.05 } : {}),
      ];
      return judge(usual, habits[n % habits.length]);
    });
    expect(healthy.filter((findings) => findings.length > 0).length).toBeLessThanOrEqual(4);
  });

  test('a spike within the objective is found with its time, even after an earlier outage', () => {
    const findings = judge(USUAL, (left) => {
      if (left > 100 && left <= 115) return { failedShare: 0.8 };
      return left > 20 && left <= 23 ? { failedShare: 0.1 } : {};
    });
    expect(findings).toMatchObject([{ kind: 'errors', status: 'warning' }]);
    expect(Math.abs(findings[0].began - (NOW - 23 * MINUTE))).toBeLessThanOrEqual(3 * MINUTE);
    expect(Math.abs(findings[0].ended - (NOW - 20 * MINUTE))).toBeLessThanOrEqual(3 * MINUTE);
  });

  test('a spiky service is listed once it outdoes its habit', () => {
    const habit = (left) => (left % 30 === 20 ? { medianMs: 200 } : {});
    expect(judge(USUAL, habit)).toEqual([]);
    expect(judge(USUAL, (left) => (left <= 8 ? { medianMs: 200 } : habit(left)))).toMatchObject([
      { kind: 'latency', began: NOW - 8 * MINUTE, ended: null },
    ]);
  });

  test('a service that always misses its objective has no spike', () => {
    expect(judge({ ...USUAL, failedShare: 0.1 })).toMatchObject([
      { kind: 'objective', status: 'critical', began: RANGE.from, ended: null },
    ]);
  });
});

describe('the fleet', () => {
  useDatabase();

  test('is listed worst first, with figures, times and the open incident', async () => {
    stopClockAt(NOW);
    const served = (service, change, minutes = 130) =>
      minutesBefore(NOW, minutes).flatMap((start) =>
        Array.from({ length: 5 }, () => span({ service, start, ...change((NOW - start) / MINUTE) })),
      );
    await storeTestSpans('default', [
      ...served('steady', () => ({})),
      ...served('slower', (left) => ({ durationMs: left <= 4 ? 200 : 20 })),
      ...served('new', (left) => ({ failed: left > 10 && left <= 14 }), 40),
    ]);
    await rollUpSpans();
    await transaction(async (tx) => {
      const serviceId = (await ensureServices(tx, 'default', ['site'], 'panel')).get('site');
      const alert = {
        serviceId,
        checkId: 'home',
        severity: 'critical',
        title: 'Home is down',
        detail: 'got 502',
      };
      await applyAlerts(tx, [{ projectId: 'default', key: 'check:home', at: NOW - MINUTE, alert }]);
    });
    await reconcile();

    const { examined, anomalies } = await findAnomalies(['default'], RANGE);
    expect(examined).toBe(3);
    expect(anomalies).toMatchObject([
      {
        service: 'site',
        status: 'critical',
        ended: null,
        issues: [{ kind: 'check', text: 'Home is down: got 502' }],
        incident: { title: 'Home is down' },
      },
      {
        service: 'slower',
        status: 'warning',
        began: NOW - 4 * MINUTE,
        ended: null,
        issues: [
          { text: expect.stringMatching(/^p95 latency rose from 20\S* ms to (19|20)\d ms, over 20 /) },
        ],
        sparkline: { of: 'p95' },
        incident: null,
      },
      {
        service: 'new',
        status: 'critical',
        began: NOW - 14 * MINUTE,
        ended: NOW - 10 * MINUTE,
        issues: [
          { text: '10% of requests in the range failed. Objective: 99% of requests succeed' },
          { text: 'Errors rose from none to 100%: 20 of 20 requests failed' },
        ],
      },
    ]);
    const earlier = { from: NOW - HOUR, to: NOW - 20 * MINUTE };
    expect((await findAnomalies(['default'], earlier)).anomalies).toEqual([]);
    expect(await findAnomalies(['other'], RANGE)).toMatchObject({ examined: 0, anomalies: [] });
    for (const length of Object.values(NAMED_RANGES))
      expect((await findAnomalies(['default'], { from: NOW - length, to: NOW })).anomalies).toContainEqual(
        expect.objectContaining({ service: 'new' }),
      );
  });
});

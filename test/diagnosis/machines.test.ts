import { describe, expect, test } from 'vitest';
import { examineAlerts } from '@/lib/diagnosis/evidence/alerts';
import { examineChanges } from '@/lib/diagnosis/evidence/changes';
import { examineCpu } from '@/lib/diagnosis/evidence/cpu';
import { examineDisks } from '@/lib/diagnosis/evidence/disks';
import { examineFailedChecks } from '@/lib/diagnosis/evidence/failed-checks';
import { examineGc } from '@/lib/diagnosis/evidence/gc';
import { examineHostLoad } from '@/lib/diagnosis/evidence/host-load';
import { examineHostOutages } from '@/lib/diagnosis/evidence/host-outages';
import { examineMemory } from '@/lib/diagnosis/evidence/memory';
import { examinePostgres } from '@/lib/diagnosis/evidence/postgres';
import { examineRestarts } from '@/lib/diagnosis/evidence/restarts';
import { examineSlowChecks } from '@/lib/diagnosis/evidence/slow-checks';
import { examineWorkloads } from '@/lib/diagnosis/evidence/workloads';
import { phaseOf } from '@/lib/diagnosis/machine/failed-phase';
import { thresholdsOf } from '@/lib/hosts/thresholds';
import { MINUTE } from '@/lib/platform/duration';
import { toDialError } from '@/lib/probes/dial/dial-error';

const MIB = 2 ** 20;
/** Minutes from the onset. */
const at = (minute) => Date.UTC(2026, 5, 1) + minute * MINUTE;
const symptom = {
  kind: 'down',
  began: at(0),
  before: { from: at(-30), to: at(0) },
  during: { from: at(0), to: at(5) },
};
const pointsOf = (valueAt, { from = -30, to = 5, step = 0.25 } = {}) =>
  Array.from({ length: (to - from) / step + 1 }, (_, i) => [at(from + i * step), valueAt(from + i * step)]);
const linesOf = (valueAt, options = {}) => [
  { name: options.name ?? 'one', points: pointsOf(valueAt, options) },
];
const jump = (usual, level) => (minute) => (minute < 0 ? usual : level);

function factsOf({ scope = {}, api, ...parts }) {
  const candidates = new Map(
    ['api', 'db'].map((id, depth) => [id, { id, name: id, depth, hosts: ['web-1'] }]),
  );
  const times = { window: { from: at(-15), to: at(5) }, examined: { from: at(-30), to: at(5) } };
  const edges = [{ fromId: 'api', toId: 'db' }];
  return {
    scope: { serviceId: 'api', host: null, alerts: [], candidates, edges, ...times, ...scope },
    resources: new Map(api ? [['api', api]] : []),
    requests: { grid: {}, served: new Map(), calls: [] },
    checks: [],
    hosts: [],
    changes: [],
    ...parts,
  };
}

const cluesOf = (examine, parts) => examine(factsOf(parts), symptom).clues;
const strong = (examine, parts) => cluesOf(examine, parts).filter(({ strength }) => strength >= 0.5);
const said = (examine, parts) => strong(examine, parts).map(({ evidence }) => evidence.text);

const hostOf = (lines, more = {}) => ({
  name: 'web-1',
  serviceIds: ['api', 'db'],
  sampledAt: at(5),
  silentAfterMs: 45_000,
  bootedAt: at(-1000),
  thresholds: thresholdsOf({ alerts: {} }),
  lines,
  workloads: [],
  ...more,
});

function checkOf(
  serviceId,
  { failsFrom = Infinity, detail = 'Expected 2xx, got 500', msAt = () => 20, ...more } = {},
) {
  const runs = pointsOf((minute) => minute).map(([ts, minute]) => ({
    ts,
    up: minute < failsFrom,
    latencyMs: msAt(minute),
  }));
  const failures = runs.filter(({ up }) => !up).map(({ ts }) => ({ ts, status: 'down', detail }));
  const state = {
    status: failures.length > 0 ? 'down' : 'up',
    statusSince: failures[0]?.ts ?? 0,
    lastDetail: detail,
  };
  return {
    id: serviceId,
    serviceId,
    name: 'health',
    kind: 'http',
    everyMs: 15_000,
    runs,
    failures,
    ...state,
    ...more,
  };
}

describe('resources', () => {
  const sparse = (valueAt) => ({ api: { cpu: linesOf(valueAt, { from: -3, to: 0, step: 1 }) } });

  test('one point a minute shows a jump to most of a core, and ten times nothing is still nothing', () => {
    expect(said(examineCpu, sparse(jump(0.3, 90)))).toEqual(['api uses 90% of one CPU, up from 0.3%.']);
    expect(examineCpu(factsOf(sparse(jump(0.2, 2))), symptom)).toMatchObject({
      clues: [],
      cleared: [{ what: 'CPU', serviceId: 'api' }],
    });
  });

  test.each([
    ['always busy', () => 180],
    ['busy every five minutes', (minute) => (((minute % 5) + 5) % 5 < 1 ? 90 : 5)],
    ['busy for one sample', (minute) => (minute === 1 ? 100 : 5)],
  ])('a service that is %s is not blamed', (_, valueAt) => {
    expect(said(examineCpu, { api: { cpu: linesOf(valueAt) } })).toEqual([]);
  });

  test('metrics that ended before the trouble rule nothing out', () => {
    expect(examineCpu(factsOf({ api: { cpu: linesOf(() => 5, { to: -10 }) } }), symptom).cleared).toEqual([]);
  });

  test.each([
    [examineCpu, { cpu: linesOf(jump(4, 10)), cpuLimit: linesOf(() => 10) }, '100% of the CPU that it may'],
    [examineCpu, { throttled: linesOf(jump(0, 6)), periods: linesOf(() => 10) }, 'throttled 60% of the time'],
    [examineCpu, { loopDelay: linesOf(jump(12, 800)) }, 'late by 800 ms'],
    [examineGc, { collecting: linesOf(jump(1, 40)) }, 'collects garbage 40% of the time'],
    [examineMemory, { memory: linesOf(jump(200 * MIB, 900 * MIB)) }, '900 MiB of memory, up from 200 MiB'],
    [
      examineMemory,
      { oomKills: linesOf((minute) => Number(minute === 0)) },
      'killed for lack of memory 1 time',
    ],
    [
      examineRestarts,
      { restarts: linesOf((minute) => Number([0, 1, 3].includes(minute))) },
      'restarted 3 times',
    ],
  ])('a signal that changes is told with its figures (%#)', (examine, api, words) => {
    const [clue] = strong(examine, { api });
    expect(clue.evidence).toMatchObject({
      text: expect.stringContaining(words),
      link: { path: '/services/api' },
    });
    expect(clue).toMatchObject({ began: at(0), evidence: { sparkline: { length: 30 } } });
  });

  test('the one busy reading of a process that starts is no blocked event loop', () => {
    const loopBusy = linesOf((minute) => (minute === 0 ? 100 : 0.5), { step: 1 });
    expect(cluesOf(examineCpu, { api: { loopBusy } })).toEqual([]);
  });

  test('a leak is told with its pace', () => {
    const memory = linesOf((minute) => (500 + 10 * minute) * MIB);
    expect(cluesOf(examineMemory, { api: { memory } })[0].evidence.text).toMatch(/grown by \d+ MiB an hour/);
  });

  test('the one start of a deploy is no restart', () => {
    const api = { starts: linesOf((minute) => Number(minute === 0)) };
    expect(cluesOf(examineRestarts, { api })).toHaveLength(1);
    expect(
      cluesOf(examineRestarts, { api, changes: [{ serviceId: 'api', version: '2', ts: at(-1) }] }),
    ).toEqual([]);
  });
});

describe('hosts', () => {
  const disk = (valueAt) => ({ hosts: [hostOf({ disk: linesOf(valueAt, { name: '/' }) })] });

  test('a disk that filled up is blamed, and neither a roomy one nor one that was always full', () => {
    expect(said(examineDisks, disk(jump(97, 100)))).toEqual([
      '`/` on web-1 has used 100% of its space, up from 97%.',
    ]);
    expect(said(examineDisks, disk(jump(80, 93)))).toEqual([]);
    expect(
      said(
        examineDisks,
        disk(() => 100),
      ),
    ).toEqual([]);
  });

  test('a host becomes the place when several of its services fail with it', () => {
    const hosts = [hostOf({ steal: linesOf(jump(0, 45)) })];
    expect(strong(examineHostLoad, { hosts })).toMatchObject([{ host: 'web-1', tells: 'reason' }]);
    const checks = ['api', 'db'].map((id) => checkOf(id, { failsFrom: 0 }));
    expect(strong(examineHostLoad, { hosts, checks })).toMatchObject([
      { tells: 'place', evidence: { text: expect.stringContaining('api and db, which fail together') } },
    ]);
  });

  test('a busy host may be why requests time out, and not why a job did not run', () => {
    const facts = factsOf({ hosts: [hostOf({ cpu: linesOf(jump(20, 100)) })] });
    const strengthFor = (kind) => examineHostLoad(facts, { ...symptom, kind }).clues[0].strength;
    expect(strengthFor('down')).toBeGreaterThan(0.5);
    expect(strengthFor('silence')).toBeLessThan(0.3);
  });

  test('a silent host is down only if its services are, and one that came back says that it rebooted', () => {
    const hosts = [hostOf({ memory: linesOf(() => 30, { to: 0 }) })];
    expect(strong(examineHostOutages, { hosts, checks: [checkOf('api', { failsFrom: 0 })] })).toMatchObject([
      { title: 'web-1 is down or cut off' },
    ]);
    expect(strong(examineHostOutages, { hosts, checks: [checkOf('api')] })).toEqual([]);
    const unhurried = [hostOf({ memory: linesOf(() => 30, { step: 1 }) })];
    expect(cluesOf(examineHostOutages, { hosts: unhurried })).toEqual([]);
    const back = [hostOf({ memory: linesOf(() => 30) }, { bootedAt: at(1) })];
    expect(strong(examineHostOutages, { hosts: back })).toMatchObject([{ title: 'web-1 rebooted' }]);
  });

  test('a container that is gone has stopped, unless another took its place', () => {
    const container = (name, serviceId, options) => {
      return {
        kind: 'container',
        name,
        serviceId,
        running: pointsOf(() => 1, options),
        healthy: [],
        latest: null,
      };
    };
    const beside = (serviceId) => ({
      hosts: [hostOf({}, { workloads: [container('api-1', 'api', { to: 0 }), container('new', serviceId)] })],
    });
    expect(said(examineWorkloads, beside(null))).toEqual([
      'The container `api-1` on web-1 has not run for 5 min.',
    ]);
    expect(said(examineWorkloads, beside('api'))).toEqual([]);
  });
});

describe('checks', () => {
  const dialed = (code) => toDialError(Object.assign(new Error(), { code }), 'api.test:443').message;

  test.each([
    ['DNS has no address for api.test', 'cannot be found in DNS'],
    ['Timed out after 1.5s looking up api.test', 'cannot be found in DNS'],
    [dialed('EHOSTUNREACH'), 'cannot be reached'],
    [dialed('ECONNRESET'), 'drops connections'],
    [dialed('ERR_SSL_WRONG_VERSION_NUMBER'), 'fails the TLS handshake'],
    ['Timed out after 10s waiting for an answer from api.test:443', 'does not answer in time'],
    ['acme.test expired on 2026-01-01 00:00 UTC', 'has lost its domain'],
    ['Expected the body to contain "ok"', 'does not give the expected answer'],
  ])('%s', (detail, wrong) => expect(phaseOf(detail).wrong).toBe(wrong));

  test('the deepest failing service is the place, unless it failed long before or cannot be why', () => {
    const blamed = (api, db) =>
      strong(examineFailedChecks, { checks: [checkOf('api', api), checkOf('db', db)] }).map(
        (clue) => clue.serviceId,
      );
    expect(blamed({ failsFrom: 0 }, { failsFrom: 0.25 })).toEqual(['db']);
    expect(blamed({ failsFrom: 0 }, { failsFrom: -25 })).toEqual(['api']);
    expect(blamed({ failsFrom: 0 }, { failsFrom: 4 })).toEqual(['api', 'db']);
    expect(blamed({ failsFrom: 0 }, { failsFrom: 0, kind: 'heartbeat' })).toEqual(['api']);
  });

  test('a missed heartbeat says that the job did not run', () => {
    const job = { failsFrom: 0, kind: 'heartbeat', name: 'backup', detail: 'no ping has ever arrived' };
    expect(strong(examineFailedChecks, { checks: [checkOf('api', job)] })).toMatchObject([
      { kind: 'heartbeat', title: 'api did not run its job `backup`' },
    ]);
  });

  test('a slow check names the phase that grew', () => {
    const checks = [checkOf('api', { msAt: jump(20, 2000), timings: { dns: 1980, connect: 2, wait: 18 } })];
    expect(strong(examineSlowChecks, { checks })).toMatchObject([
      { kind: 'dns', title: 'api is slow in the DNS lookup' },
    ]);
  });

  test('PostgreSQL tells of its locks', () => {
    const figures = { kogut_postgres_lock_waits: pointsOf(jump(0, 7)) };
    const postgres = { figures, latest: { locks: { queries: ['alter table orders'] } } };
    expect(said(examinePostgres, { checks: [checkOf('db', { postgres })] })).toEqual([
      '7 sessions wait for a lock on db. Its holder last ran `alter table orders`.',
    ]);
  });
});

describe('changes and alerts', () => {
  const deploy = (minute, more = {}) => ({
    changes: [
      {
        ts: at(minute),
        serviceId: 'api',
        service: 'api',
        host: null,
        version: '2',
        previousVersion: '1',
        ...more,
      },
    ],
  });

  test('a deploy counts just before the onset, little long before it, and not after it', () => {
    expect(strong(examineChanges, deploy(-2))).toMatchObject([
      { kind: 'deploy', fix: 'Roll api back to `1`.' },
    ]);
    expect(strong(examineChanges, deploy(-25))).toEqual([]);
    expect(examineChanges(factsOf(deploy(2)), symptom)).toMatchObject({
      clues: [],
      cleared: [{ what: 'deploys' }],
    });
  });

  test('the deploy of a dependency whose checks pass is not blamed for an outage', () => {
    const parts = { ...deploy(-1, { serviceId: 'db', service: 'db' }), checks: [checkOf('db')] };
    expect(strong(examineChanges, parts)).toEqual([]);
  });

  test('a JavaScript error leads to its page, and a certificate with days left is not why a check fails', () => {
    const alerted = (...keys) => ({
      scope: { alerts: keys.map((key) => ({ key, title: key, detail: null })) },
    });
    expect(strong(examineAlerts, alerted('script-error:e1'))).toMatchObject([
      { evidence: { link: { path: '/analytics/errors/e1' } } },
    ]);
    expect(strong(examineAlerts, alerted('expiry:c1'))).toMatchObject([{ kind: 'certificate' }]);
    expect(strong(examineAlerts, alerted('expiry:c1', 'check:c1'))).toEqual([]);
  });
});

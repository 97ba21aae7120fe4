import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide } from '@/lib/incidents/reconcile/decide';
import { decideWhoHears } from '@/lib/incidents/review/decide';
import { Dependencies } from '@/lib/incidents/review/dependencies';
import { HOUR, MINUTE, SECOND } from '@/lib/platform/duration';

const RUNS = { seed: 20270301, numRuns: 400 };

const step = fc.record({
  waitMs: fc.constantFrom(0, SECOND, 20 * SECOND, 4 * MINUTE, 11 * MINUTE),
  key: fc.constantFrom('a', 'b', 'c'),
  severity: fc.constantFrom('critical', 'warning', null, null),
  serviceId: fc.constantFrom('shop', 'shop', 'shop', 'shop', 'search', null),
  reason: fc.constantFrom(null, null, null, 'it was paused'),
  then: fc.constantFrom('nothing', 'pass', 'pass', 'acknowledge'),
});
const steps = fc.array(step, { maxLength: 60, size: 'max' });

const ONE_CHANNEL = {
  routes: [{ id: 'ops', services: null, severity: 'warning', afterMs: 0 }],
  reminders: { criticalMs: 0, warningMs: 0 },
  edges: [],
  burning: new Map(),
  hosted: [],
  coverOf: () => null,
};

/** Plays steps through passes that share nothing but stored rows, and ends with everything healthy. */
function play(script, afterPass = () => {}) {
  const world = { incidents: new Map(), alerts: new Map(), notices: [], signals: new Map() };
  let now = 0;
  let ids = 0;
  let changes = [];

  function standingOf(id) {
    const { round = 0 } = world.notices.findLast(({ incidentId }) => incidentId === id) ?? {};
    return { told: round > 0, round, isWaiting: false };
  }

  function pass() {
    const state = { incidents: [...world.incidents.values()], alerts: [...world.alerts.values()] };
    for (const row of [...state.incidents, ...state.alerts]) Object.freeze(row);
    const decisions = decide(state, { changes, now, caughtUp: true, newId: () => `id${ids++}` });
    changes = [];
    for (const row of decisions.incidents) world.incidents.set(row.id, row);
    for (const row of decisions.alerts) world.alerts.set(row.id, row);
    for (const { incidentId } of decisions.endings) {
      if (standingOf(incidentId).told) world.notices.push({ incidentId, event: 'incident.resolved' });
    }
    const incidents = [...world.incidents.values()].map((row) => Object.freeze(row));
    const verdicts = decideWhoHears({ ...ONE_CHANNEL, incidents, standingOf }, now);
    for (const row of verdicts.changed) world.incidents.set(row.id, row);
    world.notices.push(...verdicts.notices);
    afterPass(world, now);
  }

  const healing = ['a', 'b', 'c'].map((key) => ({ waitMs: 0, key, severity: null, reason: null }));
  for (const { waitMs, key, severity, serviceId, reason, then } of [...script, ...healing]) {
    now += waitMs;
    const subject = { serviceId: severity && serviceId, service: null, checkId: null };
    changes.push({ projectId: 'p', key, at: now, severity, title: key, detail: null, reason, ...subject });
    world.signals.set(key, severity);
    if (then !== 'nothing') pass();
    if (then !== 'acknowledge') continue;
    for (const row of world.incidents.values()) {
      if (row.resolvedAt === null)
        world.incidents.set(row.id, { ...row, acknowledgedAt: now, covers: alertsOf(world, row) });
    }
  }
  now += HOUR;
  pass();
  return world;
}

const alertsOf = (world, { id }) => [...world.alerts.values()].filter(({ incidentId }) => incidentId === id);
const eventsOf = (world, { id }) =>
  world.notices.filter(({ incidentId }) => incidentId === id).map(({ event }) => event);
const spell = (events) =>
  events.map((event) => ({ opened: '(', resolved: ')' })[event.slice(9)] ?? '.').join('');

test('every incident is opened and resolved strictly in turn, and ends once all is healthy', () => {
  fc.assert(
    fc.property(steps, (script) => {
      const world = play(script);
      for (const incident of world.incidents.values()) {
        expect(spell(eventsOf(world, incident))).toMatch(/^(\(\.*\))+$/);
        expect(incident.resolvedAt).toBeGreaterThanOrEqual(incident.openedAt);
      }
    }),
    RUNS,
  );
});

test('no alert goes untold, and no incident outlasts its alerts', () => {
  function check(world, now) {
    const active = [...world.alerts.values()].filter(({ clearedAt }) => clearedAt === null);
    const signalled = [...world.signals].filter(([, severity]) => severity);
    expect(active.map(({ key, severity }) => [key, severity]).sort()).toEqual(signalled.sort());
    for (const alert of active) {
      const incident = world.incidents.get(alert.incidentId);
      expect(spell(eventsOf(world, incident))).toMatch(/\(\.*$/);
      if (alert.severity !== 'critical') continue;
      expect(incident).toMatchObject({ severity: 'critical', settlesAt: null });
      if (incident.acknowledgedAt === null) continue;
      expect(incident.covers).toContainEqual(
        expect.objectContaining({ key: alert.key, severity: 'critical' }),
      );
    }
    const open = [...world.incidents.values()].filter(({ resolvedAt }) => resolvedAt === null);
    expect(new Set(open.map(({ groupKey, severity }) => groupKey + severity)).size).toBe(open.length);
    for (const { id, severity, settlesAt } of open) {
      const isLive = active.some((alert) => alert.incidentId === id && alert.severity === severity);
      expect(isLive || (settlesAt > now && settlesAt <= now + 10 * MINUTE)).toBe(true);
    }
  }
  fc.assert(
    fc.property(steps, (script) => void play(script, check)),
    RUNS,
  );
});

test('however one check flips between up, degraded and down, it causes only a few messages', () => {
  const flip = fc.constantFrom('critical', 'warning', null).map((severity) => {
    return { waitMs: 5 * SECOND, key: 'a', severity, serviceId: 'shop', reason: null, then: 'pass' };
  });
  fc.assert(
    fc.property(fc.array(flip, { minLength: 100, maxLength: 100 }), (script) => {
      expect(play(script).notices.length).toBeLessThanOrEqual(20);
    }),
    { ...RUNS, numRuns: 50 },
  );
});

test('in any graph, whatever is behind an outage has a root, which is down and behind no other', () => {
  const name = fc.constantFrom(...'abcdefg');
  const edges = fc.array(fc.record({ serviceId: name, dependencyId: name }), { maxLength: 12 });
  fc.assert(
    fc.property(edges, fc.uniqueArray(name), (given, down) => {
      const dependencies = new Dependencies(given);
      const roots = dependencies.rootsOf(down);
      for (const [service, root] of roots) {
        expect(down).toContain(root);
        expect(roots.has(root)).toBe(false);
        expect(dependencies.above([service])).toContain(root);
      }
      for (const service of [...'abcdefg'].filter((each) => !roots.has(each))) {
        for (const cause of down.filter(
          (each) => each !== service && dependencies.above([service]).has(each),
        )) {
          // Only the first to fail in a cycle leads what it also depends on.
          expect(dependencies.above([cause])).toContain(service);
          expect(down.slice(0, down.indexOf(cause))).toContain(service);
        }
      }
    }),
    RUNS,
  );
});

import type { AlertChange } from '@/lib/incidents/alerts';
import type { Sighting } from '@/lib/incidents/confirm-alerts';
import { ruleAlertKey } from '@/lib/incidents/rule-key';
import { now } from '@/lib/platform/clock';
import { isDatabaseUnavailable } from '@/lib/platform/database/client';
import { storable } from '@/lib/platform/database/storable';
import { MINUTE } from '@/lib/platform/duration';
import { errorMessage } from '@/lib/platform/errors';
import { queryInstant } from '@/lib/promql/query';
import type { Labels } from '@/lib/series/schema';
import { bridgeGap, gapOf } from './bridge-gap';
import { intervalOf } from './fields';
import { fingerprintOf, shownLabels } from './identity';
import { raiseAlerts, warnOfFailure } from './raise';
import type { Rule } from './schema';
import { advance, type Timer } from './timer';
import { describeLabels } from './wording';

const MOST_SERIES = 50_000;
const MOST_SHOWN = 100;
const WARN_AFTER_MS = MINUTE;
/** After a gap this long, senders get as long again to catch up before a missing series has recovered. */
const CATCH_UP_MS = MINUTE;

export interface Outcome {
  before: Rule;
  after: Rule;
  changes: AlertChange[];
  sightings: Sighting[];
}

async function findBreaches(rule: Rule, at: number, signal: AbortSignal) {
  const { value } = await queryInstant([rule.projectId], rule.promql, at, { signal, whole: true });
  if (value.type !== 'vector') throw new Error(`the query gave a ${value.type}, and a rule needs series`);
  if (value.samples.length > MOST_SERIES)
    throw new Error(`the query gave ${value.samples.length} series; a rule follows at most ${MOST_SERIES}`);
  const breaches = new Map<string, { labels: Labels; value: number }>();
  for (const sample of value.samples) {
    const fingerprint = fingerprintOf(sample.labels);
    if (breaches.has(fingerprint))
      throw new Error(
        `two series differ only in their name: {${describeLabels(shownLabels(sample.labels))}}`,
      );
    breaches.set(fingerprint, sample);
  }
  return breaches;
}

async function observe(rule: Rule, at: number, signal: AbortSignal) {
  const breaches = await findBreaches(rule, at, signal);
  const earlier = await bridgeGap(rule, at, signal);
  const resumedAt = gapOf(rule, at) > intervalOf(rule) + CATCH_UP_MS ? at : rule.resumedAt;
  const catchingUp = resumedAt !== null && at - resumedAt < CATCH_UP_MS;

  const timers = new Map<string, Timer>(catchingUp ? [...earlier].filter(([, { firing }]) => firing) : []);
  for (const series of breaches.keys())
    timers.set(series, advance(earlier.get(series), true, at, rule.forMs)!);
  const oldestFirst = [...timers].sort(([, a], [, b]) => a.since - b.since).map(([series]) => series);
  const firing = oldestFirst.filter((series) => timers.get(series)!.firing);

  function instanceOf(series: string) {
    const breach = breaches.get(series);
    return (
      breach && { labels: shownLabels(breach.labels), value: String(breach.value), ...timers.get(series)! }
    );
  }
  const { raised, changes } = await raiseAlerts(rule, firing, instanceOf, at);
  const same =
    timers.size === Object.keys(rule.timers).length &&
    [...timers].every(([series, timer]) => rule.timers[series] === timer);
  const state = {
    timers: same ? rule.timers : Object.fromEntries(timers),
    instances: oldestFirst.slice(0, MOST_SHOWN).flatMap((series) => instanceOf(series) ?? []),
    firing: firing.length,
    pending: timers.size - firing.length,
  };
  const seen = [
    ...raised.series.filter((series) => breaches.has(series)),
    ...(raised.more > 0 && !catchingUp ? ['more'] : []),
  ];
  const { projectId, severity } = rule;
  const sightings = seen.map((part) => ({ projectId, key: ruleAlertKey(rule.id, part), severity, at }));
  return {
    state: { ...state, raised, resumedAt, seenAt: at, error: null, failingSince: null },
    changes,
    sightings,
  };
}

/** Timers and alerts stay as they are: a failure is no sign of health. */
function noteFailure(rule: Rule, cause: unknown, at: number) {
  if (isDatabaseUnavailable(cause)) throw cause;
  const error = storable(errorMessage(cause), 1000);
  const failingSince = rule.failingSince ?? at;
  const warns = !rule.raised.failure && at - failingSince >= WARN_AFTER_MS;
  return {
    state: { error, failingSince, raised: warns ? { ...rule.raised, failure: true } : rule.raised },
    changes: warns ? [warnOfFailure(rule, error, at)] : [],
    sightings: [],
  };
}

/** Writes nothing. It throws only when the database is away or the worker stops. */
export async function evaluateRule(rule: Rule, signal: AbortSignal): Promise<Outcome> {
  const at = now();
  const began = performance.now();
  const { state, changes, sightings } = await observe(rule, at, signal).catch((cause: unknown) =>
    noteFailure(rule, cause, at),
  );
  signal.throwIfAborted();
  const timing = {
    evaluatedAt: at,
    dueAt: at + intervalOf(rule),
    tookMs: Math.round(performance.now() - began),
  };
  return { before: rule, after: { ...rule, ...state, ...timing }, changes, sightings };
}

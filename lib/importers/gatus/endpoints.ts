import { gatusPingToken } from '@/lib/checks/heartbeats/gatus-token';
import { DAY, MINUTE } from '@/lib/platform/duration';
import { readPlace } from '@/lib/probes/place';
import { NoEquivalent, type DraftCheck } from '../draft';
import { assertionsOf } from './assertions';
import { probeOf } from './probe';
import type { Value } from './value';
import { requireSet, type StandIns } from './variables';

/** What polled and external endpoints have in common. `fields` has `paused` and `retries`. */
export type Common = DraftCheck & { changes: string[] };

/** Completes a check once its own fields are known, so that one that is left out makes no channel. */
type Complete = () => Common;

const LONGEST_WAIT_MS = 366 * DAY;
const LONGEST_TIMEOUT_MS = 2 * MINUTE;

export function checksOfEndpoint(endpoint: Value, standIns: StandIns, complete: Complete): DraftCheck[] {
  const probe = probeOf(endpoint, standIns);
  const { expect, changes, watchesDomain } = assertionsOf(endpoint.get('conditions').list(), probe.fields);
  const everyMs = endpoint.get('interval').duration() ?? MINUTE;
  const timeoutMs = endpoint.get('client').get('timeout').duration();
  const common = complete();
  if (probe.fields.kind === 'domain')
    return [
      { ...common, fields: { ...probe.fields, ...common.fields }, changes: [...changes, ...common.changes] },
    ];
  if (everyMs > DAY) changes.push('it runs once a day, the longest interval');
  if (timeoutMs && timeoutMs > LONGEST_TIMEOUT_MS)
    changes.push('it times out after 2 minutes, the longest timeout');
  const check = {
    ...common,
    fields: {
      ...probe.fields,
      everyMs: Math.min(everyMs, DAY),
      timeoutMs: timeoutMs && Math.min(timeoutMs, LONGEST_TIMEOUT_MS),
      expect: expect.length > 0 ? expect : undefined,
      ...common.fields,
    },
    changes: [...probe.changes, ...changes, ...common.changes],
  };
  if (!watchesDomain) return [check];
  const domain = {
    ...common,
    what: `the domain of ${common.what}`,
    name: `${common.name} domain`,
    fields: { kind: 'domain', target: readPlace(probe.fields.target)?.host, paused: common.fields.paused },
    shown: undefined,
    changes: [],
  };
  return [check, domain];
}

const keyPart = (text: string) => text.toLowerCase().replace(/[/_., #+&]/g, '-');

export function checkOfExternal(endpoint: Value, standIns: StandIns, complete: Complete): DraftCheck {
  const token = endpoint.get('token');
  const written = token.raw().trim();
  if (!written) throw new NoEquivalent('it has no token');
  const key = `${keyPart(endpoint.get('group').text())}_${keyPart(endpoint.get('name').text())}`;
  const filled = standIns.fill(written);
  const pingToken = gatusPingToken(key, filled);
  // A token with odd characters is hashed, which takes all of it.
  if (!pingToken.endsWith(filled)) requireSet(written, token.at);
  const everyMs = endpoint.get('heartbeat').get('interval').duration();
  const common = complete();
  return {
    ...common,
    pingToken,
    fields: { kind: 'heartbeat', everyMs: everyMs ?? LONGEST_WAIT_MS, ...common.fields },
    changes: [
      ...(everyMs ? [] : ['it had no heartbeat.interval, so it is late only after a year of silence']),
      ...common.changes,
    ],
  };
}

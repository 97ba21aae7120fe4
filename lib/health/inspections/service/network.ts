import type { Dependency, ServiceEvidence } from '../evidence/services';
import { worstFirst } from '../fields';
import { statusAt } from '../findings';
import type { Finding, Inspection } from '../inspection';
import { axisOf, chartOf, type Line, type Point } from '../lines';
import { milliseconds, percent } from '../wording';

const MOST_NAMED = 10;
const LEAST_FAILED = 3;
const SLOW_RTT_MS = 200;

function judgeCalls({ name, tally, p95Ms }: Dependency): Finding | [] {
  if (!tally?.count) return [];
  const failed = (100 * tally.errors) / tally.count;
  const pace = p95Ms === null ? '' : `, and 95% take under ${milliseconds(p95Ms)}`;
  return {
    title: `Calls to ${name}`,
    status: tally.errors < LEAST_FAILED ? 'ok' : statusAt(failed, { warning: 1, critical: 50 }),
    verdict: `${failed > 0 ? `${percent(failed)} of calls to ${name} fail` : `Calls to ${name} succeed`}${pace}.`,
  };
}

function judgeRoundTrip({ name, rttMs }: Dependency): Finding | [] {
  if (rttMs === null) return [];
  const verdict = `A round trip to ${name} takes ${milliseconds(rttMs)}.`;
  return { title: `Round trip to ${name}`, status: statusAt(rttMs, { warning: SLOW_RTT_MS }), verdict };
}

function failedShares({ calls }: ServiceEvidence): Line[] {
  const { x } = axisOf();
  return calls().map(({ peer, tallies }) => ({
    name: peer.service || peer.address || peer.name || peer.system,
    points: tallies.flatMap(({ count, errors }, i): Point[] =>
      count > 0 ? [[x[i]!, (100 * errors) / count]] : [],
    ),
  }));
}

export const network: Inspection<ServiceEvidence> = {
  name: 'network',
  title: 'Network',
  needs:
    'No calls to other services were seen lately. Trace its outgoing calls, or run the agent on its host.',
  appliesTo: ({ isOwn }) => isOwn,
  examine: ({ dependencies }) =>
    worstFirst([...dependencies().flatMap(judgeCalls), ...dependencies().flatMap(judgeRoundTrip)]).slice(
      0,
      MOST_NAMED,
    ),
  charts: (service) => [
    chartOf('Failed calls', 'percent', failedShares(service)),
    chartOf('Round trip', 'milliseconds', service.lines('roundTrip')),
  ],
};

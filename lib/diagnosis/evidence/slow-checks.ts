import type { Point } from '@/lib/health/inspections/lines';
import { milliseconds } from '@/lib/health/inspections/wording';
import type { CauseKind } from '@/lib/incidents/cause';
import type { TimeRange } from '@/lib/platform/range';
import { PHASES, type Phase } from '@/lib/probes/kind';
import type { Examine } from '../clue';
import { examinationOf, linkTo, placeOfService, spanOf, strongestOf, type Finding } from '../machine/finding';
import { graphOf } from '../rank/graph';
import type { ExaminedCheck } from '../sources/checks';
import { findClimb } from '../statistics/excursion';
import { quote } from '../words/quote';

const LEAST_RISE_MS = 100;
/** One slow run is an accident, however slow. */
const FEWEST_RUNS = 3;

const SLOW: Record<Phase, { kind: CauseKind; doing: string; look: string }> = {
  dns: { kind: 'dns', doing: 'the DNS lookup', look: 'the name servers of' },
  connect: { kind: 'network', doing: 'connecting', look: 'the network and the backlog of connections of' },
  tls: { kind: 'network', doing: 'the TLS handshake', look: 'the load on the proxy in front of' },
  wait: { kind: 'latency', doing: 'waiting for the answer', look: 'the load and the dependencies of' },
  transfer: {
    kind: 'latency',
    doing: 'reading the answer',
    look: 'the bandwidth and the size of the answers of',
  },
};

function findSlow({ id, name, runs, timings }: ExaminedCheck, service: string, span: TimeRange): Finding[] {
  const points = runs.flatMap(({ ts, latencyMs }): Point[] => (latencyMs === null ? [] : [[ts, latencyMs]]));
  return strongestOf(
    [{ name, points }],
    () => findClimb(points, span, LEAST_RISE_MS, 1),
    ({ usual, level, began, strength }) => {
      // Only the newest run keeps its phases. One that alone is longer than a usual run must have grown.
      const phase = PHASES.find((each) => (timings?.[each] ?? 0) > Math.max(usual, level / 2));
      const { kind, doing, look } = SLOW[phase ?? 'wait'];
      const share = phase ? `, of which ${doing} took ${milliseconds(timings![phase]!)} last` : '';
      const slowRuns = points.filter(([ts, ms]) => ts >= began && ms > (usual + level) / 2).length;
      return {
        kind,
        strength: slowRuns >= FEWEST_RUNS ? strength : 0,
        title: kind === 'latency' ? `${service} answers slowly` : `${service} is slow in ${doing}`,
        text: `The check ${quote(name)} of ${service} takes ${milliseconds(level)}, up from ${milliseconds(usual)}${share}.`,
        link: linkTo('Check', 'checks', id),
        fix: `Look at ${look} ${service}.`,
      };
    },
  );
}

/** Checks that became slow, and the phase that did. */
export const examineSlowChecks: Examine = ({ scope, checks }, symptom) => {
  const span = spanOf(scope, symptom);
  const { below } = graphOf(scope);
  const looks = checks
    .filter(({ kind }) => kind !== 'heartbeat' && kind !== 'domain')
    .map((check) => {
      const place = placeOfService(scope, check.serviceId);
      return { place, what: null, signals: 1, findings: findSlow(check, place.name, span) };
    });
  const slow = looks.filter(({ findings }) => findings.some(({ strength }) => strength >= 0.5));
  for (const { place, findings } of slow) {
    const deeper = below(place.serviceId!);
    const waits = slow.some((other) => deeper.has(other.place.serviceId!));
    for (const finding of findings) {
      if (waits && finding.kind === 'latency') finding.strength /= 4;
      // A check sees one address from outside, so it alone places only the subject's own slowness.
      else if (slow.some((other) => other.place.serviceId === scope.serviceId)) finding.tells = 'place';
    }
  }
  return examinationOf(scope, looks);
};

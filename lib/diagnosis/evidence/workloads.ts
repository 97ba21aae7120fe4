import type { Point } from '@/lib/health/inspections/lines';
import { describeDuration } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import type { Examine } from '../clue';
import { examinationOf, linkTo, placeOfService, spanOf, type Finding } from '../machine/finding';
import type { ExaminedHost, ExaminedWorkload } from '../sources/hosts';
import { quote } from '../words/quote';

/** The last time that a line of ones turned to zeros which reach into the span. */
function findLapse(points: Point[], span: TimeRange) {
  const last = points.findLastIndex(([time, value]) => value === 0 && time >= span.from && time <= span.to);
  const good = points.findLastIndex(([, value], at) => value > 0 && at < last);
  if (good < 0) return null;
  const began = points[good + 1]![0];
  return {
    began,
    lastedMs: (points[last + 1] ?? points[last]!)[0] - began,
    isOver: last + 1 < points.length,
  };
}

/** When one that ran dropped out of the samples of a host that went on reporting others. */
function findRemoval({ running }: ExaminedWorkload, host: ExaminedHost, span: TimeRange) {
  const [seenAt, wasRunning] = running.at(-1)!;
  const reportedAt = Math.max(...host.workloads.map((other) => other.running.at(-1)![0]));
  const isGone =
    wasRunning && seenAt >= span.from && seenAt <= span.to && reportedAt - seenAt > host.silentAfterMs / 2;
  return isGone ? { began: seenAt, lastedMs: reportedAt - seenAt, isOver: false } : null;
}

function findTrouble(workload: ExaminedWorkload, host: ExaminedHost, span: TimeRange): Finding[] {
  const { kind, name, serviceId, running, healthy, latest } = workload;
  const named = `${kind} ${quote(name)} on ${host.name}`;
  const common = { kind: 'restarts', link: linkTo('Host', 'hosts', host.name, `${kind}s`, name) } as const;
  const stop = findLapse(running, span) ?? findRemoval(workload, host, span);
  if (stop) {
    // A deploy replaces one container with another.
    const isReplaced = host.workloads.some(
      (other) =>
        other !== workload &&
        other.serviceId === serviceId &&
        other.running.at(-1)![1] > 0 &&
        other.running.at(-1)![0] > stop.began,
    );
    const exit = latest?.exitCode == null ? '' : `, and exited with code ${latest.exitCode}`;
    const finding: Finding = {
      ...common,
      strength: isReplaced ? 0.15 : stop.isOver ? 0.7 : 0.95,
      began: stop.began,
      title: `The ${named} ${stop.isOver ? 'was restarted' : 'has stopped'}`,
      text: `The ${named} ${stop.isOver ? 'did not run' : 'has not run'} for ${describeDuration(stop.lastedMs)}${exit}.`,
      points: running,
      fix: `Read the log of the ${named}${stop.isOver ? '' : ', then start it again'}.`,
    };
    return [finding];
  }
  const ailing = findLapse(healthy, span);
  if (!ailing) return [];
  return [
    {
      ...common,
      // Its own health check is one more check that fails, and says little of why.
      strength: 0.5,
      began: ailing.began,
      title: `The ${named} is unhealthy`,
      text: `The health check of the ${named} failed for ${describeDuration(ailing.lastedMs)}.`,
      points: healthy,
      fix: `Read the log of the ${named}, and restart it if it hangs.`,
    },
  ];
}

/** Containers and units of the candidates that stopped or became unhealthy. */
export const examineWorkloads: Examine = ({ scope, hosts }, symptom) => {
  const span = spanOf(scope, symptom);
  const looks = hosts.flatMap((host) =>
    host.workloads.flatMap((workload) => {
      if (workload.serviceId === null || !scope.candidates.has(workload.serviceId)) return [];
      const place = placeOfService(scope, workload.serviceId);
      return { place, what: null, signals: 1, findings: findTrouble(workload, host, span) };
    }),
  );
  return examinationOf(scope, looks);
};

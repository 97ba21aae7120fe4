import { readScope } from '../read-scope';
import { compareService } from './compare';
import { isWorse, type Finding, type Subject } from './finding';
import { observeService } from './observe';
import type { Watch } from './watch';

const MOST_DEPENDENCIES = 20;

/** A slow or failing call proves nothing, since the deploy may have made it so: only their own figures count. */
async function troublesOf(dependency: Subject, watch: Watch): Promise<Finding[]> {
  const service = await observeService(dependency, watch);
  const called = service.called.map((tally) => ({ ...tally, count: 0, errors: 0 }));
  return compareService(watch, dependency, { ...service, called })
    .filter((finding) => isWorse(finding) || (finding.outcome === 'unsettled' && watch.stage === 'early'))
    .map((finding) => ({
      ...finding,
      text: `It depends on ${dependency.name}, which got worse too. ${finding.text}`,
    }));
}

function explains(trouble: Finding, finding: Finding, requestsLost: number): boolean {
  if (finding.aspect === 'cpu' || finding.aspect === 'memory') return false;
  if (trouble.aspect === 'checks') return true;
  if (trouble.aspect === 'latency') return finding.aspect === 'latency';
  return (trouble.failures ?? 0) > requestsLost / 2;
}

/** Turns what a troubled dependency can explain from a regression into a doubt. */
export async function excuseByDependencies(
  subject: Subject,
  watch: Watch,
  findings: Finding[],
): Promise<Finding[]> {
  if (!findings.some(isWorse)) return findings;
  const { projectId, id } = subject;
  const window = { from: watch.ts, to: watch.range.to };
  const { candidates, edges } = await readScope({ projectId, serviceId: id, host: null, window, alerts: [] });
  // One that calls back may be failing because of this deploy.
  const callers = new Set(edges.filter(({ toId }) => toId === id).map(({ fromId }) => fromId));
  const dependencies = [...candidates.values()].filter((each) => each.id !== id && !callers.has(each.id));
  const troubles: Finding[] = [];
  for (const dependency of dependencies.slice(0, MOST_DEPENDENCIES))
    troubles.push(...(await troublesOf({ ...dependency, projectId }, watch)));

  const lost = Math.max(0, ...findings.filter(isWorse).map(({ failures = 0 }) => failures));
  const excuses = new Set<Finding>();
  const judged = findings.map((finding): Finding => {
    const excuse = isWorse(finding) && troubles.find((trouble) => explains(trouble, finding, lost));
    if (!excuse) return finding;
    excuses.add(excuse);
    return { ...finding, outcome: 'unsettled' };
  });
  return [
    ...judged,
    ...[...excuses].map((excuse): Finding => ({ ...excuse, aspect: 'dependency', outcome: 'unsettled' })),
  ];
}

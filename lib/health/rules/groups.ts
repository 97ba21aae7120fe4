import { activeProjects } from '@/lib/access/projects';
import { db } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { intervalOf } from './fields';
import { liveRulesIn, ruleColumns } from './read';
import { rules, type Rule } from './schema';

const NEVER = '0001-01-01T00:00:00Z';

function groupOf(rule: Omit<Rule, 'timers'>, project: string | undefined) {
  const labels = {
    severity: rule.severity,
    ...(rule.service ? { service: rule.service } : {}),
    ...(project && { project }),
  };
  const annotations = rule.summary ? { summary: rule.summary } : {};
  const timing = {
    evaluationTime: rule.tookMs / SECOND,
    lastEvaluation: rule.evaluatedAt === null ? NEVER : new Date(rule.evaluatedAt).toISOString(),
  };
  const alerting = {
    type: 'alerting',
    name: rule.name,
    query: rule.promql,
    duration: rule.forMs / SECOND,
    keepFiringFor: 0,
    labels,
    annotations,
    state: rule.firing > 0 ? 'firing' : rule.pending > 0 ? 'pending' : 'inactive',
    health: rule.error !== null ? 'err' : rule.evaluatedAt === null ? 'unknown' : 'ok',
    lastError: rule.error ?? undefined,
    alerts: rule.instances.map((instance) => ({
      labels: { ...instance.labels, ...labels, alertname: rule.name },
      annotations,
      state: instance.firing ? 'firing' : 'pending',
      activeAt: new Date(instance.since).toISOString(),
      value: instance.value.replace(/^Infinity/, '+Inf').replace('Infinity', 'Inf'),
    })),
    ...timing,
  };
  const file = rule.source === 'file' ? 'kogut.toml' : 'panel';
  return {
    name: rule.name,
    // Prometheus's clients tell groups apart by file and name.
    file: project ? `${project}/${file}` : file,
    rules: [alerting],
    interval: intervalOf(rule) / SECOND,
    limit: 0,
    ...timing,
  };
}

/** The `groups` of Prometheus's API. Each rule is its own, since each has its own interval. */
export async function listRuleGroups(projectIds: string[]) {
  const found = await db().select(ruleColumns).from(rules).where(liveRulesIn(projectIds)).orderBy(rules.name);
  const members = projectIds.length > 1 ? await activeProjects() : [];
  return found
    .filter(({ paused }) => !paused)
    .map((rule) => groupOf(rule, members.find(({ id }) => id === rule.projectId)?.name));
}

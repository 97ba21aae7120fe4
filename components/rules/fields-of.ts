import type { RuleRow } from '@/lib/health/rules/contracts';
import type { RuleFields } from '@/lib/health/rules/fields';

export function fieldsOf(rule: RuleRow): RuleFields {
  const { name, promql, forMs, severity, service, summary, everyMs, paused } = rule;
  return { name, promql, forMs, severity, service, summary, everyMs, paused };
}

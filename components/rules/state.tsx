import { SEVERITIES } from '@/components/incidents/severity';
import { Badge } from '@/components/ui/badge';
import { formatCount } from '@/components/ui/format-number';
import type { RuleRow } from '@/lib/health/rules/contracts';

const STATES = {
  firing: { word: 'Firing', tone: 'down' },
  failing: { word: 'Cannot be evaluated', tone: 'degraded' },
  pending: { word: 'Pending', tone: 'neutral' },
  new: { word: 'Not evaluated yet', tone: 'neutral' },
  quiet: { word: 'Quiet', tone: 'up' },
  paused: { word: 'Paused', tone: 'neutral' },
  archived: { word: 'Archived', tone: 'neutral' },
} as const;

export function RuleBadge({ rule }: { rule: RuleRow }) {
  const { word, tone } = STATES[rule.state];
  const count = rule.state === 'firing' || rule.state === 'pending' ? rule[rule.state] : 0;
  return (
    <Badge tone={rule.state === 'firing' ? SEVERITIES[rule.severity].tone : tone}>
      {word}
      {count > 1 && ` · ${formatCount(count)}`}
    </Badge>
  );
}

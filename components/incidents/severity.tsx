import { Badge } from '@/components/ui/badge';
import { StatusMark } from '@/components/ui/status-mark';
import { Elapsed } from '@/components/ui/time';
import type { IncidentRow, Severity } from '@/lib/incidents/contracts';

export const SEVERITIES = {
  critical: { tone: 'down', word: 'Critical' },
  warning: { tone: 'degraded', word: 'Warning' },
} as const;

/** Grey once it is over, since colour is for what is true now. */
export function SeverityMark({ severity, over }: { severity: Severity; over?: boolean }) {
  const { tone, word } = SEVERITIES[severity];
  return <StatusMark status={tone} word={word} faded={over} className="h-5" />;
}

function stateOf({ severity, resolvedAt, closeReason, settling, heldBy }: IncidentRow) {
  if (closeReason !== null) return { word: 'Closed', tone: 'neutral' } as const;
  if (resolvedAt !== null) return { word: 'Resolved', tone: 'up' } as const;
  return { word: settling ? 'Settling' : heldBy ? 'Held' : 'Open', tone: SEVERITIES[severity].tone };
}

export function StateBadge({ incident }: { incident: IncidentRow }) {
  const { word, tone } = stateOf(incident);
  return (
    <Badge tone={tone}>
      {word} · <Elapsed since={incident.openedAt} until={incident.resolvedAt} />
    </Badge>
  );
}

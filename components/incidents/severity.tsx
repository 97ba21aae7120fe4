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

export function StateBadge({
  incident: { severity, openedAt, resolvedAt, settling, heldBy },
}: {
  incident: IncidentRow;
}) {
  const state = resolvedAt !== null ? 'Resolved' : settling ? 'Settling' : heldBy ? 'Held' : 'Open';
  return (
    <Badge tone={resolvedAt !== null ? 'up' : SEVERITIES[severity].tone}>
      {state} · <Elapsed since={openedAt} until={resolvedAt} />
    </Badge>
  );
}

import { Prose } from '@/components/ui/prose';
import type { IncidentRow } from '@/lib/incidents/contracts';

export function CauseLine({
  incident: { rootCause },
  className,
}: {
  incident: IncidentRow;
  className?: string;
}) {
  if (!rootCause) return null;
  return (
    <p className={className}>
      <span className="font-medium">Likely cause:</span> <Prose text={rootCause} />
    </p>
  );
}

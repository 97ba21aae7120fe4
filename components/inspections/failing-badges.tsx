import { Badge } from '@/components/ui/badge';
import type { InspectedService } from '@/lib/health/inspections/contracts';

export function FailingBadges({ failing }: Pick<InspectedService, 'failing'>) {
  return (
    <ul aria-label="Failing inspections" className="mt-0.5 flex flex-wrap gap-1 pl-4.5">
      {failing.map(({ name, title, status, verdict }) => (
        <li key={name} title={verdict}>
          <Badge tone={status === 'critical' ? 'down' : 'degraded'}>{title}</Badge>
        </li>
      ))}
    </ul>
  );
}

import { sitePath } from '@/components/data/paths';
import { Card } from '@/components/ui/card';
import { countOf, formatCount } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import type { IncidentRow, TrafficImpact } from '@/lib/incidents/contracts';
import { describeAffected, describeChange, missingVisitors } from '@/lib/incidents/impact';

function comparisonOf(traffic: TrafficImpact, isOutage: boolean): string {
  if (!traffic.usual) return 'There is not enough history yet to say what is usual at this hour.';
  const usual = `The same stretch usually has ${countOf(traffic.usual.visitors, 'visitor')}`;
  const missing = missingVisitors(traffic);
  if (missing === 0) return `${usual}.`;
  const lack = `${usual}, so about ${formatCount(missing)} are missing.`;
  return isOutage
    ? `${lack} A page that fails to load reports nothing: they were probably turned away.`
    : lack;
}

export function ImpactCard({ traffic, incident }: { traffic: TrafficImpact; incident: IncidentRow }) {
  const { sites, present, visitors, views } = traffic;
  return (
    <Card
      title="Impact"
      actions={sites.map((site) => (
        <TextLink key={site} href={sitePath(site)}>
          {site}
        </TextLink>
      ))}
    >
      <p className="mb-2 text-base font-medium wrap-anywhere">
        {[describeAffected(traffic), describeChange(traffic)].filter(Boolean).join(', ')}
      </p>
      <p className="text-muted">
        {countOf(present, 'visitor')} {present === 1 ? 'was' : 'were'} there as it began.{' '}
        {incident.resolvedAt === null ? 'Since then' : 'While it lasted'}, {countOf(visitors, 'visitor')}{' '}
        viewed {countOf(views, 'page')}. {comparisonOf(traffic, incident.severity === 'critical')}
      </p>
    </Card>
  );
}

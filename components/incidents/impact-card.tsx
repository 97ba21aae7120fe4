import { sitePath } from '@/components/data/paths';
import { Card } from '@/components/ui/card';
import { countOf, formatCount } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import type { TrafficImpact } from '@/lib/incidents/contracts';
import { describeAffected, describeChange, missingVisitors } from '@/lib/incidents/impact';

function comparisonOf(traffic: TrafficImpact): string {
  if (!traffic.usual) return 'There is not enough history yet to say what is usual at this hour.';
  const usual = `The same stretch usually has ${countOf(traffic.usual.visitors, 'visitor')}`;
  const missing = missingVisitors(traffic);
  if (missing === 0) return `${usual}.`;
  return `${usual}, so about ${formatCount(missing)} are missing. A page that fails to load reports nothing: they were probably turned away.`;
}

export function ImpactCard({ traffic, isOpen }: { traffic: TrafficImpact; isOpen: boolean }) {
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
        {isOpen ? 'Since then' : 'While it lasted'}, {countOf(visitors, 'visitor')} viewed{' '}
        {countOf(views, 'page')}. {comparisonOf(traffic)}
      </p>
    </Card>
  );
}

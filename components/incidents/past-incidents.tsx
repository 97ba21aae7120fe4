import { describeRange } from '@/components/charts/range-picker';
import { Link } from '@/components/data/link';
import { incidentPath, listPath } from '@/components/data/paths';
import { Card } from '@/components/ui/card';
import { ProjectBadge } from '@/components/ui/project-badge';
import { TextLink } from '@/components/ui/text-link';
import { Elapsed, Time } from '@/components/ui/time';
import type { IncidentRow } from '@/lib/incidents/contracts';
import { headlineOf } from '@/lib/incidents/headline';
import type { RangeQuery } from '@/lib/platform/range';
import { SeverityMark } from './severity';
import { titleOf } from './title';

const MOST_SHOWN = 5;

/** Those of `incidents` that are resolved. */
export function PastIncidents({
  incidents,
  range,
  service,
  host,
}: {
  incidents: IncidentRow[];
  range: RangeQuery;
  service?: string;
  host?: string;
}) {
  const past = incidents.filter(({ resolvedAt }) => resolvedAt !== null).slice(0, MOST_SHOWN);
  const all = listPath('/incidents', { service, host });
  return (
    <Card title="Past incidents" actions={<TextLink href={all}>See all</TextLink>}>
      {past.length === 0 ? (
        <p className="text-muted">None in the {describeRange(range).toLowerCase()}.</p>
      ) : (
        <ul className="-mb-2">
          {past.map(({ id, severity, openedAt, resolvedAt, ...names }) => (
            <li key={id} className="flex gap-2 border-t py-2">
              <SeverityMark severity={severity} over />
              <Link
                href={incidentPath(id)}
                owner={names.project}
                className="min-w-0 flex-1 wrap-anywhere hover:underline"
              >
                {titleOf({ title: service ? names.title : headlineOf(names), resolvedAt })}{' '}
                <ProjectBadge id={names.project} />
              </Link>
              <span className="shrink-0 text-muted">
                <Time at={openedAt} /> · <Elapsed since={openedAt} until={resolvedAt} />
              </span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

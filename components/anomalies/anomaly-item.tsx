import clsx from 'clsx';
import { Sparkline } from '@/components/charts/sparkline';
import { Link } from '@/components/data/link';
import { diagnosisPath, incidentPath, servicePath } from '@/components/data/paths';
import { SeverityMark } from '@/components/incidents/severity';
import { Button } from '@/components/ui/button';
import { ProjectBadge } from '@/components/ui/project-badge';
import { TextLink } from '@/components/ui/text-link';
import { Elapsed, Time } from '@/components/ui/time';
import type { Anomaly } from '@/lib/diagnosis/anomalies/contracts';
import { MINUTE } from '@/lib/platform/duration';
import type { RangeQuery } from '@/lib/platform/range';

const MARGIN_MS = 5 * MINUTE;
const CAPTIONS = { failedPercent: 'Errors', p95: 'p95' };
const LINES = { critical: 'stroke-down', warning: 'stroke-degraded' };

export function AnomalyItem({ anomaly, range }: { anomaly: Anomaly; range: RangeQuery }) {
  const { project, service, status, began, ended, issues, sparkline, incident } = anomaly;
  const isOver = ended !== null;
  const investigated = isOver ? { from: began - MARGIN_MS, to: ended } : range;
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t py-2.5">
      <div className="flex min-w-0 flex-1 basis-72 gap-2.5">
        <SeverityMark severity={status} over={isOver} />
        <div className="min-w-0 wrap-anywhere">
          <Link href={servicePath(service)} owner={project} className="font-medium hover:underline">
            {service}
          </Link>{' '}
          <ProjectBadge id={project} />
          {issues.map((issue, index) => {
            const isPast = !isOver && issue.ended !== null;
            return (
              <p key={index} className={clsx('my-1', isPast && 'text-muted')}>
                {isPast && 'Earlier: '}
                {issue.text}
              </p>
            );
          })}
          <p className="text-[13px] text-muted">
            {isOver ? 'From' : 'Since'} <Time at={began} />
            {(isOver || range.to === undefined) && (
              <>
                , for <Elapsed since={began} until={ended} />
              </>
            )}
            {incident && (
              <>
                {' '}
                · Open incident:{' '}
                <TextLink href={incidentPath(incident.id)} owner={project}>
                  {incident.title}
                </TextLink>
              </>
            )}
          </p>
        </div>
      </div>
      <div className="flex items-center gap-4 pl-5">
        {sparkline && (
          <span aria-hidden className="flex items-center gap-2 text-xs text-muted">
            {CAPTIONS[sparkline.of]}
            <Sparkline values={sparkline.values} color={isOver ? undefined : LINES[status]} />
          </span>
        )}
        <Button asChild size="sm">
          <Link
            href={diagnosisPath(service, investigated)}
            owner={project}
            aria-label={`Investigate ${service}`}
          >
            Investigate
          </Link>
        </Button>
      </div>
    </li>
  );
}

import { Sparkline } from '@/components/charts/sparkline';
import { Link } from '@/components/data/link';
import { logsPath } from '@/components/data/paths';
import { useRead } from '@/components/data/use-read';
import { Badge } from '@/components/ui/badge';
import { formatCount } from '@/components/ui/format-number';
import { ProjectBadge } from '@/components/ui/project-badge';
import { useNow } from '@/components/ui/reader-clock';
import { Table, Td, Th } from '@/components/ui/table';
import { Ago } from '@/components/ui/time';
import { listLogPatterns, type LogPattern } from '@/lib/logs/contracts';
import { FIRST_LINES_MS } from '@/lib/logs/line';
import { DAY } from '@/lib/platform/duration';
import { ShowMore } from '../metrics/show-more';
import { NoLines } from './no-lines';
import { readsOf, type Selection } from './selection';
import { SeverityLabel } from './severity';

function Template({ text }: { text: string }) {
  return text.split(/(<\*>)/).map((part, index) => (
    <span key={index} className={index % 2 ? 'text-muted' : undefined}>
      {part}
    </span>
  ));
}

export function Patterns({ selection }: { selection: Selection }) {
  const { patterns, patternCount, estimated } = useRead(listLogPatterns, readsOf(selection).patterns).data;
  const now = useNow();
  if (patterns.length === 0) return <NoLines selection={selection} />;
  const isNew = ({ firstSeen, serviceFirstSeen }: LogPattern) =>
    firstSeen > now - DAY && firstSeen > serviceFirstSeen + FIRST_LINES_MS;
  const head = (
    <>
      <Th>Pattern</Th>
      <Th className="w-22 max-sm:hidden">Over time</Th>
      <Th numeric className="w-20">
        Lines
      </Th>
    </>
  );
  return (
    <>
      <Table label="Patterns" head={head} fixed>
        {patterns.map((pattern) => {
          const { id, project, service, severity, template, sample, count, counts, firstSeen } = pattern;
          return (
            <tr key={`${project} ${service} ${id}`}>
              <Td>
                <Link
                  href={logsPath({ ...selection.filter, ...selection.range, service, pattern: id })}
                  owner={project}
                  title={sample}
                  className="line-clamp-3 py-1 font-mono text-xs wrap-anywhere hover:underline"
                >
                  <Template text={template || '(empty lines)'} />
                </Link>
                <p className="flex flex-wrap items-center gap-x-3 text-xs text-muted wrap-anywhere">
                  {isNew(pattern) && <Badge tone="degraded">new</Badge>}
                  {severity && <SeverityLabel level={severity} />}
                  <span>{service}</span>
                  <ProjectBadge id={project} />
                  <span>
                    first seen <Ago at={firstSeen} />
                  </span>
                </p>
              </Td>
              <Td className="max-sm:hidden">
                <Sparkline values={counts} />
              </Td>
              <Td numeric>
                {estimated && '≈ '}
                {formatCount(count)}
              </Td>
            </tr>
          );
        })}
      </Table>
      <ShowMore shown={patterns.length} total={patternCount} what="patterns" most={1000} />
    </>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Link } from '@/components/data/link';
import { formatCount, formatPercent } from '@/components/ui/format-number';
import { ProjectBadge } from '@/components/ui/project-badge';
import { Table, Td, Th } from '@/components/ui/table';
import type { ComparedFigures, Figures } from '@/lib/overview/report/contracts';
import { describeMean, describePoints } from './wording';

interface Column {
  heading: string;
  field: keyof Figures;
  format: (value: number) => string;
  formatChange?: (difference: number) => string;
  missing?: string;
  /** What the figure leaves unsaid. */
  note?: (figures: Figures) => string | false;
  className?: string;
}

const COLUMNS: Column[] = [
  {
    heading: 'Uptime',
    field: 'uptime',
    format: formatPercent,
    formatChange: describePoints,
    missing: 'No data',
  },
  {
    heading: 'Incidents',
    field: 'incidents',
    format: formatCount,
    note: ({ open }) => open > 0 && `${formatCount(open)} open`,
  },
  {
    heading: 'Time to acknowledge',
    field: 'meanAcknowledgeMs',
    format: describeMean,
    note: (figures) => describeShare(figures.acknowledged, figures),
  },
  {
    heading: 'Time to recover',
    field: 'meanRecoverMs',
    format: describeMean,
    note: (figures) => describeShare(figures.recovered, figures),
  },
  { heading: 'Warnings', field: 'warnings', format: formatCount, className: '@max-xl:hidden' },
];

function describeShare(part: number, { incidents }: Figures): string | false {
  return part < incidents && `${formatCount(part)} of ${formatCount(incidents)}`;
}

/** A month in which nothing was measured has no figures, rather than zeros. */
function valueIn(figures: Figures | null, field: keyof Figures): number | null {
  return figures && figures.runs + figures.incidents + figures.warnings > 0 ? figures[field] : null;
}

function Cell({ column, figures }: { column: Column; figures: ComparedFigures }) {
  const { field, format, formatChange = format, missing = '–', note, className } = column;
  const [value, before] = [valueIn(figures, field), valueIn(figures.previous, field)];
  const change = value === null || before === null ? 0 : value - before;
  const notes = [
    change !== 0 && `${change > 0 ? '+' : '−'}${formatChange(Math.abs(change))}`,
    note?.(figures),
  ];
  return (
    <Td
      numeric
      className={clsx('align-top tabular-nums @max-md:border-0 @max-md:px-0 @max-md:pt-0.5', className)}
    >
      {value === null ? <span className="text-muted">{missing}</span> : format(value)}
      {notes.map(
        (text) =>
          text && (
            <p key={text} className="text-xs font-normal text-muted">
              {text}
            </p>
          ),
      )}
    </Td>
  );
}

/** Without `href` it is the total. */
export function FiguresRow({
  name,
  href,
  project,
  figures,
}: {
  name: string;
  href?: string;
  project?: string;
  figures: ComparedFigures;
}) {
  return (
    <tr className={clsx('break-inside-avoid', !href && 'font-semibold')}>
      <Td className="align-top wrap-anywhere @max-md:col-span-full @max-md:pb-0">
        {href ? (
          <Link href={href} owner={project} className="font-medium hover:underline">
            {name} <ProjectBadge id={project} />
          </Link>
        ) : (
          name
        )}
      </Td>
      {COLUMNS.map((column) => (
        <Cell key={column.field} column={column} figures={figures} />
      ))}
    </tr>
  );
}

export function FiguresTable({ subject, children }: { subject: 'Service' | 'Month'; children: ReactNode }) {
  const head = (
    <>
      <Th className="w-1/4 @max-md:sr-only">{subject}</Th>
      {COLUMNS.map(({ heading, className }) => (
        <Th key={heading} numeric className={clsx('self-end @max-md:pr-0', className)}>
          {heading}
        </Th>
      ))}
    </>
  );
  return (
    <div className="@container">
      {/* On a phone a name has a line of its own, above its figures. */}
      <div className="@max-md:[&_tr]:grid @max-md:[&_tr]:grid-cols-[4fr_4fr_6fr_6fr]">
        <Table label={`Figures by ${subject.toLowerCase()}`} head={head}>
          {children}
        </Table>
      </div>
    </div>
  );
}

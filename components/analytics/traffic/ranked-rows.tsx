import clsx from 'clsx';
import { formatCount, formatPercent } from '@/components/ui/format-number';
import type { ListName, ListRow } from '@/lib/analytics/traffic/contracts';
import { flagOf, labelOf, LISTS } from './lists';

interface RankedRowsProps {
  list: ListName;
  rows: ListRow[];
  /** In place of the list's own word for a row. */
  heading?: string;
  /** The row that the screen is filtered by. */
  chosen?: string;
  /** Without it, rows are only read. */
  onChoose?: (name: string) => void;
}

const NUMBER = 'w-16 pl-1 text-right whitespace-nowrap sm:w-20';

/** It comes rounded to two places, and a row's event did happen. */
const formatConversion = (percent?: number) => (percent === 0 ? '<0.01%' : formatPercent(percent ?? null));

export function RankedRows({ list, rows, heading = LISTS[list].one, chosen, onChoose }: RankedRowsProps) {
  const { counted = 'Views', byViews } = LISTS[list];
  const rankOf = (row: ListRow) => (byViews ? row.views : row.visitors);
  const highest = Math.max(1, ...rows.map(rankOf));
  const converts = rows.some(({ conversion }) => conversion !== undefined);
  const Name = onChoose ? 'button' : 'span';
  return (
    <table aria-label={heading} className="w-full table-fixed">
      <thead>
        <tr className="h-7 text-xs text-muted *:font-medium">
          <th className="truncate text-left">{heading}</th>
          <th className={NUMBER}>Visitors</th>
          <th className={NUMBER}>{counted}</th>
          {converts && <th className="w-20 text-right sm:w-24">Conversion</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => {
          const [label, flag] = [labelOf(list, row.name), flagOf(list, row.name)];
          return (
            <tr key={row.name} className="group relative h-8">
              <td className="p-0 normal-nums">
                <Name
                  {...(onChoose && {
                    'aria-pressed': row.name === chosen,
                    onClick: () => onChoose(row.name),
                  })}
                  title={row.name}
                  className={clsx(
                    'flex h-7 w-full items-center gap-2 rounded-md bg-linear-to-r from-series/13 to-series/13 bg-no-repeat px-2 text-left',
                    onChoose &&
                      'group-hover:bg-ink/5 after:absolute after:inset-0 aria-pressed:font-semibold',
                  )}
                  style={{ backgroundSize: `${(100 * rankOf(row)) / highest}% 100%` }}
                >
                  {flag && <span aria-hidden>{flag}</span>}
                  {/* Node and browsers name a few countries differently. */}
                  <bdi className="truncate" suppressHydrationWarning>
                    {label}
                  </bdi>
                </Name>
              </td>
              <td className={clsx(NUMBER, byViews ? 'text-muted' : 'font-medium')}>
                {formatCount(row.visitors)}
              </td>
              <td className={clsx(NUMBER, byViews ? 'font-medium' : 'text-muted')}>
                {formatCount(row.views)}
              </td>
              {converts && <td className="text-right font-medium">{formatConversion(row.conversion)}</td>}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

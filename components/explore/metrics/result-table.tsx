import { useChangeQuery } from '@/components/data/use-change-query';
import { EmptyState } from '@/components/ui/empty-state';
import { formatMoment } from '@/components/ui/format-time';
import { useZone } from '@/components/ui/reader-clock';
import { SortHeading } from '@/components/ui/sort-heading';
import { Table, Td, Th } from '@/components/ui/table';
import type { Output } from '@/lib/platform/operations/contract';
import { VALUE_COLUMN, type tableQuery } from '@/lib/promql/table/contracts';
import { formatValue, guessUnit } from '../units';
import type { Selection } from './selection';

// Stays in view while many labels scroll, so that no number is seen cut short.
const VALUE_CELL = 'sticky -right-1 bg-surface';

function SortingHead({ column, title, selection }: { column: string; title: string; selection: Selection }) {
  const changeQuery = useChangeQuery('replace');
  const order = selection.sort === column ? (selection.order ?? 'asc') : undefined;
  const isValue = column === VALUE_COLUMN;
  const next = (order ? order === 'asc' : isValue) ? 'desc' : 'asc';
  return (
    <SortHeading
      numeric={isValue}
      className={isValue ? VALUE_CELL : undefined}
      order={order}
      onSort={() => changeQuery({ sort: column, order: next })}
    >
      {title}
    </SortHeading>
  );
}

export function ResultTable({
  table,
  selection,
}: {
  table: Output<typeof tableQuery>;
  selection: Selection;
}) {
  const zone = useZone();
  const { labels, rows, type } = table;
  const unit = type === 'string' ? null : guessUnit(selection.query);
  if (rows.length === 0) {
    return (
      <EmptyState
        title="No series at the end of this time"
        description="A series counts for five minutes after its last sample. The chart shows earlier ones."
      />
    );
  }
  const head = (
    <>
      {labels.map((name) => (
        <SortingHead
          key={name}
          column={name}
          title={name === '__name__' ? 'Metric' : name}
          selection={selection}
        />
      ))}
      {type === 'matrix' && <Th>Time</Th>}
      <SortingHead column={VALUE_COLUMN} title="Value" selection={selection} />
    </>
  );
  return (
    <div className="-m-1 overflow-x-auto p-1 whitespace-nowrap">
      <Table label="Result" head={head}>
        {rows.map((row, index) => {
          const own = new Map(Object.entries(row.labels));
          const value = Number(row.value);
          return (
            <tr key={index}>
              {labels.map((name) => (
                <Td key={name}>{own.get(name)}</Td>
              ))}
              {type === 'matrix' && <Td>{formatMoment(row.time, table.time, zone, 'second')}</Td>}
              <Td numeric className={VALUE_CELL}>
                {unit && Number.isFinite(value) && (
                  <span className="mr-3 text-muted max-sm:hidden">{formatValue(value, unit)}</span>
                )}
                <span className="font-medium">{row.value}</span>
              </Td>
            </tr>
          );
        })}
      </Table>
    </div>
  );
}

import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { marksOf } from '@/components/changes/marks';
import { withQuery } from '@/components/data/paths';
import { useChangeQuery } from '@/components/data/use-change-query';
import { useRead } from '@/components/data/use-read';
import { useViewer } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { countOf, formatCount } from '@/components/ui/format-number';
import { Notice } from '@/components/ui/notice';
import { Segmented } from '@/components/ui/segmented';
import { Time } from '@/components/ui/time';
import { listChanges } from '@/lib/changes/contracts';
import { listIncidents } from '@/lib/incidents/contracts';
import { describeDuration, SECOND } from '@/lib/platform/duration';
import { chartQuery } from '@/lib/promql/contracts';
import { exportQuery, tableQuery } from '@/lib/promql/table/contracts';
import { QueryChart } from '../chart/query-chart';
import { ResultTable } from './result-table';
import { readsOf, type Selection } from './selection';
import { ShowMore } from './show-more';

const VIEWS = [
  { value: 'chart', label: 'Chart' },
  { value: 'table', label: 'Table' },
] as const;

const refreshing = ({ range }: Selection) => ({
  refetchInterval: range.range ? 15 * SECOND : (false as const),
});

interface ResultCardProps {
  selection: Selection;
  summary: ReactNode;
  warnings: string[];
  /** Why the last refresh failed. */
  error: Error | null;
  children: ReactNode;
}

function ResultCard({
  selection: { query, range, view },
  summary,
  warnings,
  error,
  children,
}: ResultCardProps) {
  const changeQuery = useChangeQuery();
  const csv = withQuery(exportQuery.path, { query, ...range, view, project: useViewer()?.project });
  return (
    <>
      {error && (
        <Notice tone="degraded" title="This result could not be refreshed">
          {error.message}
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice tone="paused" title="About this result">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Notice>
      )}
      <Card>
        <div className="mb-3 flex flex-wrap items-center gap-x-3 gap-y-1">
          <Segmented
            label="View"
            options={VIEWS}
            value={view}
            onChange={(chosen) => changeQuery({ view: chosen, limit: undefined })}
          />
          <p className="text-muted max-sm:order-last max-sm:w-full">{summary}</p>
          <Button asChild variant="ghost" size="sm" className="ml-auto">
            <a href={csv} download aria-label="CSV of the result">
              <Download /> CSV
            </a>
          </Button>
        </div>
        {children}
      </Card>
    </>
  );
}

export function ChartResult({ selection }: { selection: Selection }) {
  const reads = readsOf(selection);
  const { data: chart, error } = useRead(chartQuery, reads.chart, refreshing(selection));
  const { changes } = useRead(listChanges, reads.changes).data;
  const { incidents } = useRead(listIncidents, reads.incidents).data;
  const summary = `${formatCount(chart.total)} series, a point every ${describeDuration(chart.stepMs)}`;
  return (
    <ResultCard {...{ selection, summary, error }} warnings={chart.warnings}>
      <QueryChart
        chart={chart}
        query={selection.query}
        incidents={incidents}
        marks={marksOf(changes, { named: true })}
      />
      <ShowMore shown={chart.series.length} total={chart.total} what="series, largest first" most={200} />
    </ResultCard>
  );
}

export function TableResult({ selection }: { selection: Selection }) {
  const { data: table, error } = useRead(tableQuery, readsOf(selection).table, refreshing(selection));
  const counted = {
    vector: `${formatCount(table.total)} series at`,
    matrix: `${countOf(table.total, 'sample')} up to`,
    scalar: 'A number at',
    string: 'Text at',
  }[table.type];
  const summary = (
    <>
      {counted} <Time at={table.time} />
    </>
  );
  return (
    <ResultCard {...{ selection, summary, error }} warnings={table.warnings}>
      <ResultTable table={table} selection={selection} />
      <ShowMore shown={table.rows.length} total={table.total} what="rows" most={1000} />
    </ResultCard>
  );
}

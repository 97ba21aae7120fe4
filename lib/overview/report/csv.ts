import { csvResponse } from '@/lib/platform/csv';
import { SECOND } from '@/lib/platform/duration';
import type { Figures } from './contracts';

type Row = Figures & { name: string; month: string; project?: string };

const seconds = (ms: number | null) => (ms === null ? null : Math.round(ms / SECOND));

/** Cut after four decimals, never rounded up, so that a month with a failure stays under 100. */
function uptimeOf({ runs, failedRuns }: Row): number | null {
  return runs === 0 ? null : Math.floor((1e6 * (runs - failedRuns)) / runs) / 1e4;
}

const COLUMNS: Record<string, (row: Row) => string | number | null> = {
  service: (row) => row.name,
  month_utc: (row) => row.month,
  uptime_percent: uptimeOf,
  runs: (row) => row.runs,
  failed_runs: (row) => row.failedRuns,
  incidents: (row) => row.incidents,
  acknowledged: (row) => row.acknowledged,
  recovered: (row) => row.recovered,
  open: (row) => row.open,
  mean_seconds_to_acknowledge: (row) => seconds(row.meanAcknowledgeMs),
  mean_seconds_to_recover: (row) => seconds(row.meanRecoverMs),
  warnings: (row) => row.warnings,
};

/** `projectNames` adds a column, for the report of a view. */
export function reportCsv(subject: string, rows: Row[], projectNames?: Map<string, string>): Response {
  const columns = { ...COLUMNS };
  if (projectNames) columns.project = (row) => projectNames.get(row.project ?? '') ?? null;
  const cells = Object.values(columns);
  return csvResponse(
    `uptime-${subject}.csv`,
    Object.keys(columns),
    rows.map((row) => cells.map((cell) => cell(row))),
  );
}

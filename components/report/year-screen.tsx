'use client';

import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { formatPercent } from '@/components/ui/format-number';
import { PageHeader } from '@/components/ui/page-header';
import { exportServiceReport, getServiceReport } from '@/lib/overview/report/contracts';
import { fillTemplate } from '@/lib/platform/operations/contract';
import { ExportButtons } from './export-buttons';
import { FiguresRow, FiguresTable } from './figures-table';
import { HOW_COUNTED, nameOfMonth } from './wording';

export function YearScreen({ name }: { name: string }) {
  const { months } = useRead(getServiceReport, { params: { name } }).data;
  const runs = months.reduce((sum, month) => sum + month.runs, 0);
  const failed = months.reduce((sum, month) => sum + month.failedRuns, 0);
  const verdict = runs === 0 ? 'has no data' : `was ${formatPercent((100 * (runs - failed)) / runs)} up`;
  return (
    <>
      <PageHeader
        title={`${name} ${verdict} in the last twelve months`}
        description={HOW_COUNTED}
        actions={
          <ExportButtons path={fillTemplate(exportServiceReport.path, { name }, encodeURIComponent)} />
        }
      />
      <Card className="print:border-0 print:bg-transparent print:p-0">
        <FiguresTable subject="Month">
          {months.map((figures, age) => (
            <FiguresRow
              key={figures.month}
              name={`${nameOfMonth(figures.month)}${age === 0 ? ' so far' : ''}`}
              href={`/report?month=${figures.month}`}
              figures={figures}
            />
          ))}
        </FiguresTable>
      </Card>
    </>
  );
}

import { isFailing, type InspectionChart, type InspectionReport } from '@/lib/health/inspections/fields';
import { showWindow } from '../arguments';
import { lean, summarize } from '../size';
import { showText } from './text';

const MOST_CHECKS = 10;

const showChart = ({ title, unit, threshold, x, stepMs, series }: InspectionChart) =>
  lean({
    title,
    unit,
    threshold,
    ...showWindow({ from: x[0]!, to: x.at(-1)! + stepMs }),
    series: series.map(({ name, values }) => ({ name: showText(name, 100), ...summarize(values) })),
  });

/** Only a failing report carries charts. */
export function showReport(report: InspectionReport, checks = report.checks.filter(isFailing)) {
  const { name, status, verdict, charts } = report;
  return lean({
    name,
    status,
    // Its verdict repeats those of its first checks.
    verdict: checks.length > 0 ? null : showText(verdict),
    checks: checks.slice(0, MOST_CHECKS).map((check) => ({
      title: check.title,
      status: check.status,
      verdict: showText(check.verdict),
    })),
    charts: isFailing(report) ? charts.map(showChart) : null,
  });
}

export const chartsOf = (reports: InspectionReport[], name: string) =>
  reports.find((report) => report.name === name)?.charts ?? [];

/** The chart's lines added up. */
export function summarizeSum(chart: InspectionChart | undefined) {
  const sumAt = (cell: number) => {
    const values = chart?.series.flatMap((line) => line.values[cell] ?? []) ?? [];
    return values.length > 0 ? values.reduce((sum, value) => sum + value) : null;
  };
  return summarize(chart?.x.map((_, cell) => sumAt(cell)) ?? []);
}

import type { ChangeRow } from '@/lib/changes/contracts';
import type { InspectionReport } from '@/lib/health/inspections/fields';
import type { Neighbour } from '@/lib/health/map/contracts';
import type { ObjectiveReport, RequestLanes } from '@/lib/health/slo/contracts';
import { rankOf } from '@/lib/health/status-order';
import { showTime } from '../arguments';
import { lean, summarize } from '../size';
import type { IdOf } from './application-ids';
import { showBurnRates } from './incidents';
import { chartsOf } from './inspections';
import { showFigure } from './nodes';
import { showText } from './text';

/** The share of failed calls at which the Network inspection turns critical. */
const FAILING_SHARE = 0.5;

function busiestInstance(reports: InspectionReport[], name: string) {
  const [chart] = chartsOf(reports, name);
  const summary = summarize(chart?.series[0]?.values ?? []);
  return summary && { unit: chart?.unit, ...summary };
}

export const showVitals = (requests: RequestLanes | null, reports: InspectionReport[]) =>
  lean({
    rps: summarize(requests?.perSecond ?? []),
    failed_percent: summarize(requests?.failedPercent ?? []),
    p50_ms: summarize(requests?.p50 ?? []),
    p95_ms: summarize(requests?.p95 ?? []),
    cpu: busiestInstance(reports, 'cpu'),
    memory: busiestInstance(reports, 'memory'),
  });

export const showObjective = (objective: ObjectiveReport) =>
  lean({
    objective: objective.kind,
    percent: objective.percent,
    within_ms: objective.withinMs,
    status: objective.status,
    burn_rates: showBurnRates(objective.burnRates),
    budget_left_percent: showFigure(objective.budgetLeftPercent),
  });

export const troubledFirst = (neighbours: Neighbour[]) =>
  neighbours.toSorted(
    (a, b) =>
      (b.errorRate ?? 0) - (a.errorRate ?? 0) ||
      rankOf(a.status) - rankOf(b.status) ||
      (b.rps ?? 0) - (a.rps ?? 0),
  );

function connectivityOf({ rps, errorRate, connections }: Neighbour) {
  if ((errorRate ?? 0) >= FAILING_SHARE) return 'failing';
  return rps || connections ? 'ok' : 'unknown';
}

export const showNeighbour = (neighbour: Neighbour, idOf: IdOf) =>
  lean({
    id: idOf(neighbour.project, neighbour.name),
    status: neighbour.status,
    connectivity: connectivityOf(neighbour),
    rps: showFigure(neighbour.rps),
    error_rate: showFigure(neighbour.errorRate),
    p50_ms: showFigure(neighbour.p50Ms),
    p95_ms: showFigure(neighbour.p95Ms),
    rtt_ms: showFigure(neighbour.rttMs),
    connections: neighbour.connections,
    estimated: neighbour.estimated || null,
  });

export const showRecentChange = ({ ts, kind, title, verdict, reasons }: ChangeRow) =>
  lean({
    at: showTime(ts),
    kind,
    title: showText(title),
    verdict,
    reasons: reasons.map(({ text }) => showText(text)),
  });

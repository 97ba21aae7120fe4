import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import type { Output } from '@/lib/platform/operations/contract';
import { floorTo } from '@/lib/platform/storage/align';
import { binEndMs } from '@/lib/platform/storage/histogram';
import type { getTraceHeatmap } from '../contracts';
import { readRequests } from '../rollups/read';
import { sumTallies } from '../rollups/tally';
import { finestStepAt } from '../rollups/tiers';
import type { Scope } from './scope';

const MOST_COLUMNS = 120;
const STEPS = [
  ...[1, 2, 5, 15, 30].map((count) => count * MINUTE),
  ...[1, 2, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 4].map((count) => count * DAY),
];

/** Where each row starts, in milliseconds. These are ends of bins, so a cell's band finds the cell's requests. */
const EDGES = [
  0,
  ...[1, 10, 100, 1000, 10_000].flatMap((decade) => [1, 1.5, 2, 3, 5, 7].map((ms) => binEndMs(ms * decade))),
];
const SPARE_ROWS = 2;

export async function drawHeatmap({
  projectIds,
  range,
  serviceId,
  endpoint,
}: Scope): Promise<Output<typeof getTraceHeatmap>> {
  const finest = Math.max(finestStepAt(range.from), (range.to - range.from) / MOST_COLUMNS);
  const stepMs = STEPS.find((step) => step >= finest) ?? finest;
  const x: number[] = [];
  for (let at = floorTo(range.from, stepMs); at < range.to; at += stepMs) x.push(at);

  const services = await readRequests(projectIds, serviceId ? [serviceId] : null, x, range.to, endpoint);
  const columns = x.map((_, column) => sumTallies(services.map(({ tallies }) => tallies[column]!)));
  const slower = EDGES.map((ms) =>
    columns.map(({ latency }) => (ms === 0 ? latency.size : latency.size - latency.countWithin(ms))),
  );
  const rows = EDGES.map((fromMs, row) => ({
    fromMs,
    toMs: EDGES[row + 1] ?? null,
    counts: slower[row]!.map((count, column) => count - (slower[row + 1]?.[column] ?? 0)),
  }));
  const used = rows.map(({ counts }) => counts.some((count) => count > 0));
  return {
    range,
    x,
    stepMs,
    rows: rows.slice(Math.max(0, used.indexOf(true) - SPARE_ROWS), used.lastIndexOf(true) + 1 + SPARE_ROWS),
    errors: columns.map(({ errors }) => errors),
  };
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Ticks } from '@/components/charts/overlays';
import { percentAlong } from '@/components/charts/time-axis';
import { useChangeQuery } from '@/components/data/use-change-query';
import { countOf, formatCount, formatLatency } from '@/components/ui/format-number';
import { formatMoment } from '@/components/ui/format-time';
import { useZone } from '@/components/ui/reader-clock';
import { MINUTE } from '@/lib/platform/duration';
import type { Output } from '@/lib/platform/operations/contract';
import type { TimeRange } from '@/lib/platform/range';
import type { getTraceHeatmap } from '@/lib/traces/contracts';
import type { Selection } from '../selection';
import { describeDurations } from '../wording';
import { Cells } from './cells';
import { useCells, type Block } from './use-cells';

type HeatmapData = Output<typeof getTraceHeatmap>;

interface Band extends TimeRange {
  durFrom?: number;
  durTo?: number;
}

const MOST_LABELS = 7;

/** Rows start up to 4% past a round time, which is what the axis says. */
function roundEdge(ms: number): number {
  const unit = 10 ** Math.floor(Math.log10(ms)) / 2;
  return ms && Math.floor(ms / unit) * unit;
}

function bandOf({ x, stepMs, rows }: HeatmapData, { low, high }: Block): Band {
  const [from = 0, last = 0] = [x[low.column], x[high.column]];
  return {
    from,
    to: last + stepMs,
    durFrom: rows[low.row]?.fromMs,
    durTo: rows[high.row]?.toMs ?? undefined,
  };
}

function describeBlock(data: HeatmapData, block: Block, zone: string): string {
  const { low, high } = block;
  const sum = (counts: number[]) => counts.slice(low.column, high.column + 1).reduce((a, b) => a + b, 0);
  const count = data.rows.slice(low.row, high.row + 1).reduce((all, { counts }) => all + sum(counts), 0);
  const { from, to, durFrom, durTo } = bandOf(data, block);
  const moment = (at: number) =>
    formatMoment(at, data.range.to, zone, data.stepMs < MINUTE ? 'second' : 'minute');
  const failed = `${formatCount(sum(data.errors))} of any duration failed`;
  return `${moment(from)} to ${moment(to)}: ${countOf(count, 'request')} took ${describeDurations(durFrom, durTo)}; ${failed}`;
}

function Outline({
  rows,
  range,
  band,
  className,
}: Pick<HeatmapData, 'rows' | 'range'> & { band: Band; className: string }) {
  const { durFrom = 0, durTo = Infinity } = band;
  const below = rows.filter(({ toMs }) => (toMs ?? Infinity) <= durFrom).length;
  const above = rows.filter(({ fromMs }) => fromMs >= durTo).length;
  const percents = [
    (above / rows.length) * 100,
    100 - percentAlong(range, band.to),
    (below / rows.length) * 100,
    percentAlong(range, band.from),
  ];
  return (
    <div
      className={clsx('absolute', className)}
      style={{ inset: percents.map((percent) => `${percent}%`).join(' ') }}
    />
  );
}

interface HeatmapProps {
  data: HeatmapData;
  selection: Selection;
  /** What happened meanwhile, drawn over the cells. */
  overlays: (range: TimeRange) => ReactNode;
}

export function Heatmap({ data, selection, overlays }: HeatmapProps) {
  const { x, stepMs, rows, errors } = data;
  const zone = useZone();
  const changeQuery = useChangeQuery();
  const range = { from: x[0] ?? 0, to: (x.at(-1) ?? 0) + stepMs };
  const { block, handlers } = useCells(x.length, rows.length, (chosen) => {
    const { from, to, durFrom, durTo } = bandOf(data, chosen);
    changeQuery({ bandFrom: from, bandTo: to, durFrom, durTo, cursor: undefined });
  });
  const { durFrom, durTo, bandTimes = range } = selection;
  const labelEvery = Math.ceil(rows.length / MOST_LABELS);
  return (
    <div className="@container tabular-nums select-none">
      <div className="relative mt-6 mb-7 ml-12 text-[11px] text-muted">
        <span className="absolute right-full mr-2 leading-3">Failed</span>
        <Cells rows={[{ counts: errors }]} className="mb-1.5 h-3 w-full bg-ink/3 fill-down" />
        <div className="relative h-52">
          <Cells rows={rows} className="size-full bg-ink/3 fill-series" />
          {rows.map(
            ({ fromMs }, row) =>
              row % labelEvery === 0 && (
                <span
                  key={fromMs}
                  className="absolute right-full mr-2 translate-y-1/2 whitespace-nowrap"
                  style={{ bottom: `${(row / rows.length) * 100}%` }}
                >
                  {formatLatency(roundEdge(fromMs))}
                </span>
              ),
          )}
        </div>
        {overlays(range)}
        <Ticks range={range} zone={zone} />
        <div
          role="application"
          tabIndex={0}
          aria-label="Requests by time and duration. Arrows move, Shift extends, and Enter chooses the band"
          className="absolute inset-x-0 bottom-0 h-52 cursor-crosshair touch-pan-y rounded-xs"
          {...handlers}
        >
          {selection.hasBand && (
            <Outline
              {...{ rows, range }}
              band={{ ...bandTimes, durFrom, durTo }}
              className="border-2 border-ink"
            />
          )}
          {block && (
            <Outline
              {...{ rows, range }}
              band={bandOf(data, block)}
              className="border border-ink bg-ink/10"
            />
          )}
        </div>
      </div>
      <p aria-live="polite" className="min-h-10 text-[13px] text-muted @2xl:min-h-5">
        {block
          ? describeBlock(data, block, zone)
          : 'Drag over a band, or use Shift, the arrows and Enter, to see where its traces spend their time.'}
      </p>
    </div>
  );
}

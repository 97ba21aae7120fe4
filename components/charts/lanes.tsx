import clsx from 'clsx';
import dynamic from 'next/dynamic';
import { useChangeQuery } from '@/components/data/use-change-query';
import { formatMoment, wallTime } from '@/components/ui/format-time';
import { useZone } from '@/components/ui/reader-clock';
import { TextLink } from '@/components/ui/text-link';
import type { IncidentRow } from '@/lib/incidents/contracts';
import { DAY, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { ceilingOf, isCutShort, middleOf, type Buckets, type Lane, type Series } from './lane';
import type { Mark } from './marks';
import { Band, IncidentBands, labelAt, MaintenanceBands, Marks, overlaps, Ticks } from './overlays';
import { percentAlong } from './time-axis';
import { useCursor } from './use-cursor';

// Recharts needs a measured box, so it draws only in the browser, into room that is already kept for it.
const LanePlot = dynamic(async () => (await import('./lane-plot')).LanePlot, { ssr: false });

function readingOf(lane: Lane, { values }: Series, index: number): string {
  const value = values[index] ?? null;
  return value === null ? 'no data' : lane.format(value);
}

/** A chart's only lane takes its whole width, and is read out at the cursor. */
function SoleLane({ buckets, lane }: { buckets: Buckets; lane: Lane }) {
  const ceiling = ceilingOf(lane);
  const hasData = lane.series[0].values.some((value) => value !== null);
  return (
    <div aria-hidden className="relative h-48 border-b pt-4 @xl:h-60">
      <div className="absolute inset-x-0 top-4.5 bottom-0.5 text-[10px] text-muted">
        {hasData &&
          [ceiling, ceiling / 2].map((level) => (
            <p key={level} className="h-1/2 border-t border-dashed pt-0.5">
              {Number.isInteger(level) && lane.format(level)}
            </p>
          ))}
      </div>
      <LanePlot buckets={buckets} lane={lane} />
    </div>
  );
}

function LaneRow({ buckets, lane, index }: { buckets: Buckets; lane: Lane; index: number | null }) {
  const [main, ...others] = lane.series;
  const hasData = main.values.some((value) => value !== null);
  return (
    <div className="@xl:flex">
      <div className="flex shrink-0 items-baseline gap-x-2 pt-1.5 whitespace-nowrap @xl:w-36 @xl:flex-col @xl:justify-center @xl:pt-0">
        <p className={clsx('text-xs text-muted', lane.href && 'z-10')}>
          {lane.href ? <TextLink href={lane.href}>{lane.label}</TextLink> : lane.label}
        </p>
        <p className="text-base font-semibold">
          {index === null ? lane.format(lane.total) : readingOf(lane, main, index)}
        </p>
        {others.map(
          (series) =>
            series.name && (
              <p key={series.name} className="text-xs text-muted">
                <span
                  className="mr-1.5 inline-block h-0.5 w-2.5 align-middle"
                  style={{ background: `var(--color-${series.color})` }}
                />
                {series.name}{' '}
                {index !== null && series.values[index] != null && readingOf(lane, series, index)}
              </p>
            ),
        )}
      </div>
      <div
        aria-hidden
        className={clsx(
          'relative min-w-0 flex-1 border-b pt-4',
          lane.tall ? 'h-32 @xl:h-40' : 'h-16 @xl:h-18',
        )}
      >
        {hasData && (
          <span className="absolute top-0.5 left-0 text-[10px] text-muted">
            {lane.format(ceilingOf(lane))}
          </span>
        )}
        {!hasData && lane.whyEmpty && (
          <p className="absolute inset-0 grid place-items-center text-muted">{lane.whyEmpty}</p>
        )}
        <LanePlot buckets={buckets} lane={lane} />
      </div>
    </div>
  );
}

interface LanesProps {
  buckets: Buckets;
  lanes: Lane[];
  incidents: IncidentRow[];
  maintenance?: TimeRange[];
  marks?: Mark[];
  /** The zone that buckets of a day were cut in, and so are named in. */
  dayZone?: string;
  /** Says why, when the range has no data. */
  whyEmpty: string;
}

/** Charts stacked on one time axis. They share a cursor, and dragging puts a range into the address. */
export function Lanes({
  buckets,
  lanes,
  incidents,
  maintenance = [],
  marks = [],
  dayZone,
  whyEmpty,
}: LanesProps) {
  const readerZone = useZone();
  const changeQuery = useChangeQuery();
  const { index, selection, handlers } = useCursor(buckets, (zoomed) =>
    changeQuery({ ...zoomed, range: undefined }),
  );
  const { range, x, stepMs } = buckets;
  const inDays = dayZone !== undefined && stepMs >= DAY;
  const zone = inDays ? dayZone : readerZone;
  const sole = lanes.length === 1 ? lanes[0] : undefined;

  const shown = index ?? x.length - 1;
  const start = x[shown] ?? range.from;
  const moment = inDays
    ? wallTime(start, zone).day
    : formatMoment(start, range.to, zone, stepMs < MINUTE ? 'second' : 'minute');
  const isPartial = sole?.series[0].accrues && isCutShort(buckets, shown);
  const readings = lanes.map((lane) => `${lane.label} ${readingOf(lane, lane.series[0], shown)}`);
  const during = incidents.filter((incident) => overlaps(incident, { from: start, to: start + stepMs }));
  const done = marks.filter(({ at }) => at >= start && at < start + stepMs).map(({ label }) => label);
  const doneHere = done.length > 2 ? [...done.slice(0, 2), `${done.length - 2} more`] : done;
  const isInMaintenance = maintenance.some(({ from, to }) => from < start + stepMs && to > start);
  const isEmpty = lanes.every(({ series }) => series[0].values.every((value) => value === null));

  return (
    <div className="group @container tabular-nums select-none">
      <p aria-hidden className="-mt-1 h-5 truncate text-right text-[11px] text-muted">
        {index === null &&
          maintenance.length > 0 &&
          marks.length === 0 &&
          'Stripes are maintenance, whose runs are not counted'}
        {index !== null && (
          <>
            <span className="font-semibold text-change">{doneHere.map((label) => `${label} · `)}</span>
            {isInMaintenance && 'Maintenance · '}
            {during.slice(0, 2).map(({ title }) => `${title} · `)}
            Drag to zoom<span className="hidden group-has-focus-visible:inline">, or press Enter</span>
          </>
        )}
      </p>
      <div className="relative mb-5">
        {sole ? (
          <SoleLane buckets={buckets} lane={sole} />
        ) : (
          lanes.map((lane) => <LaneRow key={lane.label} buckets={buckets} lane={lane} index={index} />)
        )}
        <div
          role="slider"
          tabIndex={0}
          aria-label="Time in the charts; Enter zooms in"
          aria-valuemin={0}
          aria-valuemax={x.length - 1}
          aria-valuenow={shown}
          aria-valuetext={isEmpty ? whyEmpty : [moment, ...readings, ...doneHere].join(', ')}
          className={clsx('absolute inset-0 cursor-crosshair touch-pan-y rounded-xs', !sole && '@xl:left-36')}
          {...handlers}
        >
          <MaintenanceBands range={range} spans={maintenance} />
          <IncidentBands range={range} incidents={incidents} />
          <Marks range={range} marks={marks} />
          <Ticks range={range} zone={zone} />
          {isEmpty && <p className="absolute top-1/3 w-full text-center text-muted">{whyEmpty}</p>}
          {selection && (
            <Band range={range} span={selection} className="h-full border-x border-series bg-series/12" />
          )}
          {index !== null && (
            <>
              <div
                data-cursor
                className="absolute inset-y-0 border-l border-ink/45"
                style={{ left: `${percentAlong(range, middleOf(buckets, index))}%` }}
              />
              <span
                className="absolute top-full mt-1 rounded bg-ink px-1.5 py-0.5 text-[11px] whitespace-nowrap text-page"
                style={labelAt(range, middleOf(buckets, index))}
              >
                {moment}
                {isPartial && ' (in part)'}
                {sole && <b> · {readings[0]}</b>}
              </span>
            </>
          )}
        </div>
      </div>
    </div>
  );
}

import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { IncidentRow } from '@/lib/incidents/contracts';
import type { TimeRange } from '@/lib/platform/range';
import { middleOf, type Buckets } from './lane';
import type { Mark } from './marks';
import { Band, IncidentBands, labelAt, MaintenanceBands, Marks, overlaps, Ticks } from './overlays';
import { percentAlong } from './time-axis';
import type { useCursor } from './use-cursor';

interface TimeFrameProps {
  buckets: Buckets;
  cursor: ReturnType<typeof useCursor>;
  zone: string;
  /** The time under the cursor, and the values there, in words. */
  moment: string;
  readings: string[];
  /** Follows the moment on the cursor's label. */
  tag?: ReactNode;
  incidents?: IncidentRow[];
  maintenance?: TimeRange[];
  marks?: Mark[];
  /** Given only when there is no data. */
  whyEmpty?: string;
  /** Leaves room for the lanes' labels. */
  inset?: boolean;
  children: ReactNode;
}

/** The time axis over one or more plots, with the cursor and all that happened meanwhile. */
export function TimeFrame(props: TimeFrameProps) {
  const { buckets, zone, moment, readings, whyEmpty, incidents = [], maintenance = [], marks = [] } = props;
  const { index, selection, handlers } = props.cursor;
  const { range, x, stepMs } = buckets;
  const shown = index ?? x.length - 1;
  const start = x[shown] ?? range.from;
  const during = incidents.filter((incident) => overlaps(incident, { from: start, to: start + stepMs }));
  const done = marks.filter(({ at }) => at >= start && at < start + stepMs).map(({ label }) => label);
  const doneHere = done.length > 2 ? [...done.slice(0, 2), `${done.length - 2} more`] : done;
  const isInMaintenance = maintenance.some(({ from, to }) => from < start + stepMs && to > start);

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
        {props.children}
        <div
          role="slider"
          tabIndex={0}
          aria-label="Time in the charts; Enter zooms in"
          aria-valuemin={0}
          aria-valuemax={x.length - 1}
          aria-valuenow={shown}
          aria-valuetext={whyEmpty ?? [moment, ...readings, ...doneHere].join(', ')}
          className={clsx(
            'absolute inset-0 cursor-crosshair touch-pan-y rounded-xs',
            props.inset && '@xl:left-36',
          )}
          {...handlers}
        >
          <MaintenanceBands range={range} spans={maintenance} />
          <IncidentBands range={range} incidents={incidents} />
          <Marks range={range} marks={marks} />
          <Ticks range={range} zone={zone} />
          {whyEmpty && <p className="absolute top-1/3 w-full text-center text-muted">{whyEmpty}</p>}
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
                {props.tag}
              </span>
            </>
          )}
        </div>
      </div>
    </div>
  );
}

import clsx from 'clsx';
import type { IncidentRow } from '@/lib/incidents/contracts';
import type { TimeRange } from '@/lib/platform/range';
import { joinSpans, percentAlong, ticksOf } from './time-axis';

/** Something that was done at a moment, such as a deploy. */
export interface Mark {
  at: number;
  label: string;
}

export function overlaps({ openedAt, resolvedAt }: IncidentRow, { from, to }: TimeRange): boolean {
  return openedAt < to && (resolvedAt ?? Infinity) > from;
}

export function Band({ range, span, className }: { range: TimeRange; span: TimeRange; className: string }) {
  const right = 100 - percentAlong(range, span.to);
  const width = 100 - right - percentAlong(range, span.from);
  return (
    <div
      className={clsx('absolute top-0 min-w-0.5', className)}
      style={{ right: `${right}%`, width: `${width}%` }}
    />
  );
}

const BANDS = {
  // A warning can stay open for weeks, so it only draws a line along the top.
  warning: 'h-0.5 bg-degraded',
  critical: 'h-full border-t-2 border-down bg-down/10',
};

export function IncidentBands({ range, incidents }: { range: TimeRange; incidents: IncidentRow[] }) {
  return Object.entries(BANDS).flatMap(([severity, className]) => {
    const spans = incidents
      .filter((incident) => incident.severity === severity && overlaps(incident, range))
      .map(({ openedAt, resolvedAt }) => ({ from: openedAt, to: resolvedAt ?? range.to }));
    return joinSpans(spans).map((span) => (
      <Band key={severity + span.from} range={range} span={span} className={className} />
    ));
  });
}

/** Striped, so that it shows through an incident's band. */
export function MaintenanceBands({ range, spans }: { range: TimeRange; spans: TimeRange[] }) {
  return joinSpans(spans).map((span) => (
    <Band
      key={span.from}
      range={range}
      span={span}
      className="h-full bg-[repeating-linear-gradient(135deg,var(--color-faint)_0_1px,transparent_1px_6px)] opacity-60"
    />
  ));
}

/** Places a label over a moment, sliding it so that it never leaves the chart. */
export function labelAt(range: TimeRange, at: number) {
  const percent = percentAlong(range, at);
  return { left: `${percent}%`, translate: percent < 8 ? '0' : percent > 92 ? '-100%' : '-50%' };
}

export function Marks({ range, marks }: { range: TimeRange; marks: Mark[] }) {
  return marks.map(({ at, label }) => (
    <div key={`${at} ${label}`} className="text-[11px] font-semibold text-change">
      <div
        className="absolute inset-y-0 border-l border-dashed border-change"
        style={{ left: `${percentAlong(range, at)}%` }}
      />
      <span className="absolute bottom-full bg-surface px-1 whitespace-nowrap" style={labelAt(range, at)}>
        {label}
      </span>
    </div>
  ));
}

export function Ticks({ range, zone }: { range: TimeRange; zone: string }) {
  return ticksOf(range, zone).map(({ at, label }, index) => {
    const percent = percentAlong(range, at);
    const fromEdge = Math.min(percent, 100 - percent);
    return (
      fromEdge > 1 && (
        <span
          key={at}
          style={{ left: `${percent}%` }}
          className={clsx(
            'absolute top-full mt-1.5 -translate-x-1/2 text-[11px] whitespace-nowrap text-muted',
            (index % 2 === 0 || fromEdge < 4) && '@max-2xl:hidden',
          )}
        >
          {label}
        </span>
      )
    );
  });
}

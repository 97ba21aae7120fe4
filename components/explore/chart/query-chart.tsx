'use client';

import clsx from 'clsx';
import { useMemo, useState } from 'react';
import type { Mark } from '@/components/charts/marks';
import { Band } from '@/components/charts/overlays';
import { joinSpans } from '@/components/charts/time-axis';
import { TimeFrame } from '@/components/charts/time-frame';
import { useCursor, useZoom } from '@/components/charts/use-cursor';
import { formatMoment } from '@/components/ui/format-time';
import { useZone } from '@/components/ui/reader-clock';
import type { IncidentRow } from '@/lib/incidents/contracts';
import { MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { formatValue, guessUnit } from '../units';
import { Legend, Swatch } from './legend';
import { LinePlot } from './line-plot';
import { depthOf, linesOf, scaleOf, type Chart, type Line } from './lines';

const MOST_READINGS = 8;

interface QueryChartProps {
  chart: Chart;
  /** What the unit is guessed from, unless it is given. */
  query: string;
  unit?: string | null;
  threshold?: number;
  /** Shaded, as the times when a rule would have fired. */
  spans?: TimeRange[];
  incidents?: IncidentRow[];
  marks?: Mark[];
  /** By default the range goes into the address. */
  onZoom?: (range: TimeRange) => void;
}

function readingsAt(lines: Line[], index: number, unit: string | null) {
  return lines
    .filter(({ values }) => values[index] != null)
    .sort((a, b) => b.values[index]! - a.values[index]!)
    .slice(0, MOST_READINGS)
    .map((line) => ({ line, text: formatValue(line.values[index]!, unit) }));
}

export function QueryChart({
  chart,
  query,
  threshold,
  spans = [],
  incidents,
  marks,
  ...own
}: QueryChartProps) {
  const { range, x, stepMs } = chart;
  const unit = own.unit ?? guessUnit(query);
  const zone = useZone();
  const zoom = useZoom();
  const [chosen, setChosen] = useState<string | null>(null);
  const [pointed, setPointed] = useState<string | null>(null);
  const lines = useMemo(() => linesOf(chart), [chart]);
  const isolated = lines.find(({ id }) => id === chosen);
  const drawn = useMemo(() => (isolated ? [isolated] : lines), [lines, isolated]);
  const scale = useMemo(() => scaleOf(drawn, unit, 5, threshold), [drawn, unit, threshold]);
  // A value is of a moment, so the cursor's bucket lies around it.
  const buckets = { range, stepMs, x: x.map((at) => at - stepMs / 2) };
  const cursor = useCursor(buckets, own.onZoom ?? zoom);

  const shown = cursor.index ?? x.length - 1;
  const readings = readingsAt(drawn, shown, unit);
  const topOf = (value: number) => ({ top: `${100 * depthOf(scale, value)}%` });
  const hasData = lines.some(({ last }) => last !== null);
  const whyEmpty = lines.length > 0 ? 'No value in this time is a finite number' : 'No series in this time';

  return (
    <div>
      <TimeFrame
        {...{ buckets, cursor, zone, incidents, marks }}
        moment={formatMoment(x[shown] ?? range.to, range.to, zone, stepMs < MINUTE ? 'second' : 'minute')}
        readings={readings.map(({ line, text }) => `${line.name} ${text}`)}
        whyEmpty={hasData ? undefined : whyEmpty}
      >
        <div aria-hidden className="h-56 border-b pt-5 @xl:h-80">
          <div className="relative h-full text-[11px] text-muted">
            {joinSpans(spans).map((span) => (
              <Band key={span.from} range={range} span={span} className="h-full bg-down/12" />
            ))}
            {hasData &&
              scale.levels.map((level) => (
                <div key={level} style={topOf(level)} className="absolute inset-x-0 border-t border-dashed">
                  <span className="absolute bottom-0.5 z-1 rounded-sm bg-surface/80 pr-1 pointer-events-none">
                    {formatValue(level, unit)}
                  </span>
                </div>
              ))}
            <LinePlot range={range} x={x} lines={drawn} scale={scale} pointed={isolated ? null : pointed} />
            {threshold !== undefined && (
              <div style={topOf(threshold)} className="absolute inset-x-0 border-t border-dashed border-ink">
                <span className="absolute right-0 bottom-0.5 rounded-sm bg-surface/80 pl-1 text-ink">
                  threshold {formatValue(threshold, unit)}
                </span>
              </div>
            )}
            {cursor.index !== null && readings.length > 0 && (
              <div
                className={clsx(
                  'pointer-events-none absolute top-0 z-10 max-w-[48%] rounded-lg border bg-surface px-2.5 py-1.5 text-xs text-ink shadow-md',
                  shown > x.length / 2 ? 'left-0' : 'right-0',
                )}
              >
                {readings.map(({ line, text }) => (
                  <p key={line.id} className="flex items-center gap-2 leading-5">
                    <Swatch line={line} />
                    <span className="flex-1 truncate">{line.name}</span>
                    <b className="whitespace-nowrap">{text}</b>
                  </p>
                ))}
              </div>
            )}
          </div>
        </div>
      </TimeFrame>
      {lines.length > 0 && (
        <Legend
          lines={lines}
          unit={unit}
          isolated={isolated?.id}
          onIsolate={setChosen}
          onPoint={setPointed}
        />
      )}
    </div>
  );
}

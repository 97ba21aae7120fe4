import { memo } from 'react';
import type { TimeRange } from '@/lib/platform/range';
import { depthOf, type Line, type Scale } from './lines';

const SIZE = 4000;

interface LinePlotProps {
  range: TimeRange;
  x: number[];
  lines: Line[];
  scale: Scale;
  /** The id of the line that stands out. */
  pointed?: string | null;
}

/** After a gap it starts anew, with a step of no length, so that a lone value shows as a dot. */
function pathOf({ values }: Line, across: number[], scale: Scale): string {
  return values
    .map((value, index) => {
      if (value === null) return '';
      const point = `${across[index]} ${Math.round(SIZE * depthOf(scale, value))}`;
      return values[index - 1] == null ? `M${point}h0` : `L${point}`;
    })
    .join('');
}

/** One path for each line, which the server can draw too. Memoised, so that the cursor redraws none. */
export const LinePlot = memo(function LinePlot({ range, x, lines, scale, pointed }: LinePlotProps) {
  const across = x.map((at) => Math.round((SIZE * (at - range.from)) / (range.to - range.from)));
  return (
    <svg
      viewBox={`0 0 ${SIZE} ${SIZE}`}
      preserveAspectRatio="none"
      className="absolute inset-0 size-full overflow-visible [clip-path:inset(-2px_0)]"
      fill="none"
      strokeLinecap="round"
      strokeLinejoin="round"
      strokeWidth={lines.length > 10 ? 1.25 : 1.75}
    >
      {lines.toReversed().map((line) => (
        <path
          key={line.id}
          d={pathOf(line, across, scale)}
          stroke={line.color}
          strokeOpacity={pointed && pointed !== line.id ? 0.15 : 1}
          vectorEffect="non-scaling-stroke"
        />
      ))}
    </svg>
  );
});

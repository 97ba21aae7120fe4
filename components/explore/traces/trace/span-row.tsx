import clsx from 'clsx';
import { ChevronRight, CircleX, Unlink } from 'lucide-react';
import { percentAlong } from '@/components/charts/time-axis';
import { formatCount, formatLatency } from '@/components/ui/format-number';
import { ProjectBadge } from '@/components/ui/project-badge';
import type { TimeRange } from '@/lib/platform/range';
import { ServiceDot } from '../service-color';
import type { Row } from './rows';

export const ROW_PX = 28;
export const COLUMNS = 'grid grid-cols-[62%_38%] @lg:grid-cols-[48%_52%]';
export const DETACHED = { missing: 'Parent missing', cycle: 'Parents form a loop' };
const INDENT_PX = 10;

interface SpanRowProps {
  row: Row;
  top: number;
  range: TimeRange;
  color: string | undefined;
  selected: boolean;
  folded: boolean;
  onSelect: () => void;
  onFold: () => void;
}

export function SpanRow({ row, top, range, color, selected, folded, onSelect, onFold }: SpanRowProps) {
  const [left, right] = [percentAlong(range, row.ts) || 0, percentAlong(range, row.ts + row.durationMs) || 0];
  return (
    <div
      id={`span-${row.index}`}
      role="treeitem"
      aria-level={row.depth + 1}
      aria-selected={selected}
      aria-expanded={row.below > 0 ? !folded : undefined}
      onClick={onSelect}
      title={`${row.service} ${row.name}`}
      className={clsx(
        COLUMNS,
        'absolute inset-x-0 cursor-pointer items-center text-[13px]',
        selected ? 'bg-ink/8' : 'hover:bg-ink/4',
      )}
      style={{ top, height: ROW_PX }}
    >
      <div
        className="flex items-center gap-1 overflow-hidden pr-2 whitespace-nowrap"
        style={{ paddingLeft: `min(${row.depth * INDENT_PX}px, 40%)` }}
      >
        <span className="-mr-1 flex h-7 w-6 shrink-0 items-center justify-center" onClick={onFold}>
          {row.below > 0 && <ChevronRight className={clsx('size-3.5 text-muted', !folded && 'rotate-90')} />}
        </span>
        <ServiceDot color={color} />
        {(row.failed || (folded && row.hidesFailure)) && (
          <CircleX
            role="img"
            aria-label={row.failed ? 'Failed' : 'A span below failed'}
            className="size-3.5 shrink-0 text-down-ink"
          />
        )}
        {row.detached && (
          <span className="flex shrink-0 items-center gap-1 text-xs text-muted">
            <Unlink className="size-3.5" />
            <span className="@max-2xl:sr-only">{DETACHED[row.detached]}:</span>
          </span>
        )}
        <span className="truncate">
          <span
            className={clsx(
              'text-muted',
              row.parent?.service === row.service ? 'sr-only' : '@max-lg:sr-only',
            )}
          >
            {row.service}{' '}
          </span>
          {row.name}
        </span>
        {row.parent?.project !== row.project && <ProjectBadge id={row.project} />}
        {folded && <span className="text-xs text-muted">+{formatCount(row.below)}</span>}
      </div>
      <div className="flex items-center gap-1 pr-1">
        <div className="relative h-3 flex-1">
          <div
            className="absolute inset-y-0 min-w-0.5 rounded-xs"
            style={{ left: `${left}%`, width: `${right - left}%`, background: color }}
          />
        </div>
        <span className="w-13 text-right text-xs whitespace-nowrap text-muted tabular-nums">
          {formatLatency(row.durationMs)}
        </span>
      </div>
    </div>
  );
}

import clsx from 'clsx';
import { useLayoutEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { formatLatency } from '@/components/ui/format-number';
import type { TimeRange } from '@/lib/platform/range';
import { colorsOf, ServiceDot } from '../service-color';
import { unfoldedRows, type Row } from './rows';
import { COLUMNS, ROW_PX, SpanRow } from './span-row';

/** Only the rows near the view are in the page. */
const MOST_IN_VIEW = 24;
const SPARE_ROWS = 15;
const MOST_IN_LEGEND = 20;

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: MOST_IN_VIEW,
  PageUp: -MOST_IN_VIEW,
  End: Infinity,
  Home: -Infinity,
};

interface WaterfallProps {
  rows: Row[];
  range: TimeRange;
  selected: Row;
  onSelect: (row: Row) => void;
}

export function Waterfall({ rows, range, selected, onSelect }: WaterfallProps) {
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [topRow, setTopRow] = useState(0);
  const view = useRef<HTMLDivElement>(null);
  const colors = useMemo(() => colorsOf(rows), [rows]);
  const shown = useMemo(() => unfoldedRows(rows, folded), [rows, folded]);
  const position = shown.findLastIndex(({ index }) => index <= selected.index);
  const first = Math.max(0, Math.min(topRow, shown.length - MOST_IN_VIEW) - SPARE_ROWS);
  const near = shown.slice(first, first + MOST_IN_VIEW + 2 * SPARE_ROWS);

  useLayoutEffect(() => {
    const box = view.current;
    if (!box) return;
    const top = position * ROW_PX;
    box.scrollTop = Math.min(top, Math.max(box.scrollTop, top + ROW_PX - box.clientHeight));
  }, [position]);

  function toggle({ id, below }: Row) {
    const next = new Set(folded);
    if (!next.delete(id) && below > 0) next.add(id);
    setFolded(next);
  }

  function onKeyDown(event: KeyboardEvent) {
    const [row = selected, step] = [shown[position], STEPS[event.key]];
    const isOpen = row.below > 0 && !folded.has(row.id);
    if (step) onSelect(shown[Math.max(0, Math.min(shown.length - 1, position + step))] ?? row);
    else if (event.key === (isOpen ? 'ArrowLeft' : 'ArrowRight')) toggle(row);
    else if (event.key === 'ArrowLeft') onSelect(row.parent ?? row);
    else if (event.key === 'ArrowRight') onSelect(shown[position + 1] ?? row);
    else return;
    event.preventDefault();
  }

  const foldAll = () =>
    setFolded(new Set(rows.filter(({ depth, below }) => depth > 0 && below > 0).map(({ id }) => id)));
  const actions =
    folded.size > 0 ? (
      <Button size="sm" onClick={() => setFolded(new Set())}>
        Expand all
      </Button>
    ) : (
      <Button size="sm" onClick={foldAll}>
        Collapse all
      </Button>
    );
  return (
    <Card title="Spans" actions={rows.some(({ depth }) => depth > 1) && actions} className="@container">
      <ul aria-label="Services" className="mb-2 flex flex-wrap gap-x-4 gap-y-1 text-[13px] text-muted">
        {[...colors].slice(0, MOST_IN_LEGEND).map(([service, color]) => (
          <li key={service} className="flex items-center gap-1.5 wrap-anywhere">
            <ServiceDot color={color} /> {service}
          </li>
        ))}
      </ul>
      <div aria-hidden className={clsx(COLUMNS, 'border-b pb-1 text-[11px] text-muted tabular-nums')}>
        <div className="col-start-2 mr-15 flex justify-between whitespace-nowrap">
          {[0, 0.5, 1].map((share) => (
            <span key={share} className={clsx(share === 0.5 && '@max-2xl:hidden')}>
              {share && formatLatency((range.to - range.from) * share)}
            </span>
          ))}
        </div>
      </div>
      <div
        ref={view}
        role="tree"
        tabIndex={0}
        aria-label="Spans"
        aria-activedescendant={near[position - first] && `span-${near[position - first]?.index}`}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => setTopRow(Math.floor(currentTarget.scrollTop / ROW_PX))}
        className="overflow-x-hidden overflow-y-auto"
        style={{ maxHeight: `min(70vh, ${MOST_IN_VIEW * ROW_PX}px)` }}
      >
        <div className="relative" style={{ height: shown.length * ROW_PX }}>
          {near.map((row, offset) => (
            <SpanRow
              key={row.index}
              {...{ row, range }}
              top={(first + offset) * ROW_PX}
              color={colors.get(row.service)}
              selected={first + offset === position}
              folded={folded.has(row.id)}
              onSelect={() => onSelect(row)}
              onFold={() => toggle(row)}
            />
          ))}
        </div>
      </div>
    </Card>
  );
}

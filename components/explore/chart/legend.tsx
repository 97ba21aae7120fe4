import clsx from 'clsx';
import { memo } from 'react';
import { Table, Td, Th } from '@/components/ui/table';
import { formatValue } from '../units';
import type { Line } from './lines';

const FIGURES = ['last', 'min', 'max', 'mean'] as const;

export function Swatch({ line }: { line: Line }) {
  return <span className="h-1 w-3 shrink-0 rounded-full" style={{ background: line.color }} />;
}

interface LegendProps {
  lines: Line[];
  unit: string | null;
  isolated: string | undefined;
  onIsolate: (id: string | null) => void;
  onPoint: (id: string | null) => void;
}

export const Legend = memo(function Legend({ lines, unit, isolated, onIsolate, onPoint }: LegendProps) {
  const head = (
    <>
      <Th>Series</Th>
      {FIGURES.map((figure) => (
        <Th key={figure} numeric className={clsx('w-24 capitalize', figure !== 'last' && '@max-xl:hidden')}>
          {figure}
        </Th>
      ))}
    </>
  );
  return (
    <div className="@container -mx-1 max-h-96 overflow-y-auto px-1 pt-4 text-[13px] [&_td]:py-1">
      <Table label="Series; choose one to see it alone" head={head} fixed>
        {lines.map((line) => (
          <tr
            key={line.id}
            onPointerEnter={({ pointerType }) => pointerType === 'mouse' && onPoint(line.id)}
            onPointerLeave={() => onPoint(null)}
            className={clsx('hover:bg-ink/4', isolated && isolated !== line.id && 'text-muted')}
          >
            <Td>
              <button
                type="button"
                aria-pressed={isolated === line.id}
                title={line.id}
                onClick={() => onIsolate(isolated === line.id ? null : line.id)}
                className="flex min-h-6 w-full items-center gap-2 text-left wrap-anywhere aria-pressed:font-semibold"
              >
                <Swatch line={line} />
                {line.name}
              </button>
            </Td>
            {FIGURES.map((figure) => (
              <Td key={figure} numeric className={clsx(figure !== 'last' && '@max-xl:hidden')}>
                {formatValue(line[figure], unit)}
              </Td>
            ))}
          </tr>
        ))}
      </Table>
    </div>
  );
});

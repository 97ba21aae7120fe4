import { useState, type KeyboardEvent, type PointerEvent } from 'react';

/** Row 0 is the lowest. */
export interface Cell {
  column: number;
  row: number;
}

/** Both corners belong to it. */
export interface Block {
  low: Cell;
  high: Cell;
}

const MOVES: Record<string, [columns: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, Infinity],
  PageDown: [0, -Infinity],
};

const within = (index: number, count: number) => Math.max(0, Math.min(count - 1, Math.floor(index)));

const blockBetween = (a: Cell, b: Cell): Block => ({
  low: { column: Math.min(a.column, b.column), row: Math.min(a.row, b.row) },
  high: { column: Math.max(a.column, b.column), row: Math.max(a.row, b.row) },
});

/** Points at a cell of a grid, and chooses a block of them: by dragging, or with Shift, arrows and Enter. */
export function useCells(columns: number, rows: number, onChoose: (block: Block) => void) {
  const [cursor, setCursor] = useState<Cell | null>(null);
  const [anchor, setAnchor] = useState<Cell | null>(null);
  const first = { column: columns - 1, row: rows - 1 };

  function cellAt({ currentTarget, clientX, clientY }: PointerEvent): Cell {
    const { left, bottom, width, height } = currentTarget.getBoundingClientRect();
    return {
      column: within(((clientX - left) / width) * columns, columns),
      row: within(((bottom - clientY) / height) * rows, rows),
    };
  }

  function leave() {
    setCursor(null);
    setAnchor(null);
  }

  function choose(cell: Cell) {
    onChoose(blockBetween(anchor ?? cell, cell));
    setAnchor(null);
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      setAnchor(cellAt(event));
      setCursor(cellAt(event));
    },
    onPointerMove: (event: PointerEvent) => setCursor(cellAt(event)),
    onPointerUp: (event: PointerEvent) => anchor && choose(cellAt(event)),
    onPointerLeave: leave,
    onPointerCancel: leave,
    onBlur: leave,
    onFocus: () => setCursor((cell) => cell ?? first),
    onKeyDown(event: KeyboardEvent) {
      const [at, move] = [cursor ?? first, MOVES[event.key]];
      if (event.key === 'Enter') choose(at);
      if (event.key === 'Escape') setAnchor(null);
      if (!move) return;
      event.preventDefault();
      setAnchor(event.shiftKey ? (anchor ?? at) : null);
      setCursor({ column: within(at.column + move[0], columns), row: within(at.row + move[1], rows) });
    },
  };
  return { block: cursor && blockBetween(anchor ?? cursor, cursor), handlers };
}

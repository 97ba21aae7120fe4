import type { TraceRow } from '@/lib/traces/contracts';

export interface Row extends TraceRow {
  /** Its place in the trace, which tells spans with one id apart. */
  index: number;
  parent: Row | undefined;
  /** How many spans are below it. */
  below: number;
  hidesFailure: boolean;
}

export const outlinesOf = (id: string) => ({ params: { id }, query: { details: 'false' as const } });

export function rowsOf(spans: TraceRow[]): Row[] {
  const ancestors: Row[] = [];
  const rows = spans.map((span, index) => {
    const row = { ...span, index, parent: ancestors[span.depth - 1], below: 0, hidesFailure: false };
    return (ancestors[span.depth] = row);
  });
  for (const { parent, below, failed, hidesFailure } of rows.toReversed()) {
    if (!parent) continue;
    parent.below += below + 1;
    parent.hidesFailure ||= failed || hidesFailure;
  }
  return rows;
}

export function unfoldedRows(rows: Row[], folded: ReadonlySet<string>): Row[] {
  const shown = [];
  for (let row = rows[0]; row; row = rows[row.index + 1 + (folded.has(row.id) ? row.below : 0)])
    shown.push(row);
  return shown;
}

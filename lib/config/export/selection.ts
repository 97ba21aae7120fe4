import { and, inArray, isNull, type Column } from 'drizzle-orm';
import type { Source } from '@/lib/platform/fields';

/** What an export covers. */
export interface Selection {
  /** What the file calls each project, by id. */
  projects: Map<string, string>;
  sources: Source[];
}

export function chosen(
  table: Record<'projectId' | 'source' | 'archivedAt', Column>,
  { projects, sources }: Selection,
) {
  return and(
    inArray(table.projectId, [...projects.keys()]),
    inArray(table.source, sources),
    isNull(table.archivedAt),
  );
}

/** By code unit, so that the order is the same whatever the database's collation. */
export function sortedBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return items.toSorted((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
}

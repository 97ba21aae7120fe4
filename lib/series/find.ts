import type { TimeRange } from '@/lib/platform/range';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import { matching } from './conditions';
import type { Matcher } from './matcher';
import type { Labels, Shelf } from './schema';

export interface FoundSeries {
  id: number;
  projectId: string;
  labels: Labels;
}

/** The matching series that may have samples in the range, oldest first. */
export function findSeries(
  projectIds: readonly string[],
  shelf: Shelf,
  matchers: Matcher[],
  range: TimeRange,
): Promise<FoundSeries[]> {
  return inSnapshot(async ({ $client: sql }) => {
    const { where } = await matching(sql, { projectIds, shelf, range }, matchers);
    const rows = await sql<{ id: number; project: string; labels: string }[]>`
      select id, project_id as project, labels::text from series where ${where} order by id`;
    const found: FoundSeries[] = [];
    await forEachPaced(rows, ({ id, project, labels }) =>
      found.push({ id, projectId: project, labels: JSON.parse(labels) as Labels }),
    );
    return found;
  });
}

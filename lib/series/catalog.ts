import type { Fragment, Sql } from 'postgres';
import type { TimeRange } from '@/lib/platform/range';
import { inSnapshot } from '@/lib/platform/storage/transactions';
import { inScope, matching, valueOf } from './conditions';
import type { Matcher } from './matcher';

const shelf = 'metricsMs';

function distinctTexts(
  projectIds: readonly string[],
  matcherSets: Matcher[][],
  range: TimeRange,
  textOf: (sql: Sql) => Fragment,
): Promise<string[]> {
  return inSnapshot(async ({ $client: sql }) => {
    const texts = new Set<string>();
    for (const matchers of matcherSets.length > 0 ? matcherSets : [[]]) {
      const { where } = await matching(sql, { projectIds, shelf, range }, matchers);
      const rows = await sql<
        { text: string }[]
      >`select distinct ${textOf(sql)} as text from series where ${where}`;
      for (const { text } of rows) if (text !== '') texts.add(text);
    }
    return [...texts].sort();
  });
}

/** Of the metrics that match any of the sets; of all, without a set. */
export function labelNames(projectIds: readonly string[], matcherSets: Matcher[][], range: TimeRange) {
  return distinctTexts(projectIds, matcherSets, range, (sql) => sql`jsonb_object_keys(labels)`);
}

export function labelValues(
  projectIds: readonly string[],
  matcherSets: Matcher[][],
  range: TimeRange,
  name: string,
) {
  return distinctTexts(projectIds, matcherSets, range, (sql) => valueOf(sql, name));
}

export function metricNames(
  projectIds: readonly string[],
  range: TimeRange,
): Promise<{ name: string; series: number }[]> {
  return inSnapshot(async ({ $client: sql }) => [
    ...(await sql<{ name: string; series: number }[]>`
      select name, count(*) as series from series where ${inScope(sql, { projectIds, shelf, range })}
      group by name order by name collate "C"`),
  ]);
}

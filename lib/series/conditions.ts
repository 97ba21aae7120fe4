import type { Fragment, Sql } from 'postgres';
import { storable } from '@/lib/platform/database/storable';
import type { TimeRange } from '@/lib/platform/range';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { choiceOf, matchesValue, type Choice, type Matcher } from './matcher';
import type { Shelf } from './schema';

/** Up to this many values are looked up one by one in the index of labels. */
const INDEXED_VALUES = 200;

export interface Scope {
  projectIds: readonly string[];
  shelf: Shelf;
  range: TimeRange;
}

/** Rows of `series` that may have samples in the range. Those of waiting batches are not yet in `first_ts`. */
export function inScope(sql: Sql, { projectIds, shelf, range }: Scope): Fragment {
  const from = Math.floor(Math.min(Math.max(range.from, 0), Number.MAX_SAFE_INTEGER));
  const to = Math.ceil(Math.min(Math.max(range.to, 0), Number.MAX_SAFE_INTEGER));
  return sql`
    project_id = any(${projectIds}::text[]) and shelf = ${shelf}
    and (first_ts < ${to} or exists (select from series_batches where shelf = ${shelf} and min_ts < ${to}))
    and not exists (select from series_leases where series_id = series.id and until < ${from})`;
}

export function valueOf(sql: Sql, name: string): Fragment {
  if (name === '__name__') return sql`name`;
  return storable(name) === name ? sql`coalesce(labels ->> ${name}::text, '')` : sql`''::text`;
}

function chosen(sql: Sql, name: string, choice: Choice): Fragment {
  const values = choice.values.filter((value) => storable(value) === value);
  if (choice.negated) return sql`${valueOf(sql, name)} <> all(${values}::text[])`;
  const isIndexed = name !== '__name__' && storable(name) === name && !values.includes('');
  if (!isIndexed || values.length > INDEXED_VALUES)
    return sql`${valueOf(sql, name)} = any(${values}::text[])`;
  return sql`labels @> any(${values.map((value) => JSON.stringify({ [name]: value }))}::text[]::jsonb[])`;
}

/** Steps through the index from name to name, instead of reading each series. */
function namesIn(sql: Sql, { projectIds, shelf }: Scope) {
  return sql<{ value: string }[]>`
    with recursive names (project, value) as (
      select unnest(${projectIds}::text[]), ''
      union all
      select project, (select min(name) from series where project_id = project and shelf = ${shelf} and name > value)
      from names where value is not null
    ) select distinct value from names where value is not null`;
}

/**
 * The matchers as a condition on `series`. PostgreSQL's patterns are not RE2's, so a pattern is run here,
 * on each value that the other matchers leave. It comes wrapped, as awaiting a fragment would run it.
 */
export async function matching(sql: Sql, scope: Scope, matchers: Matcher[]): Promise<{ where: Fragment }> {
  let where = inScope(sql, scope);
  const patterns: Matcher[] = [];
  for (const matcher of matchers) {
    const choice = choiceOf(matcher);
    if (choice) where = sql`${where} and ${chosen(sql, matcher.name, choice)}`;
    else if (matcher.name === '__name__') patterns.unshift(matcher);
    else patterns.push(matcher);
  }
  for (const matcher of patterns) {
    const present = await (matcher.name === '__name__'
      ? namesIn(sql, scope)
      : sql<
          { value: string }[]
        >`select distinct ${valueOf(sql, matcher.name)} as value from series where ${where}`);
    const values: string[] = [];
    await forEachPaced(present, ({ value }) => matchesValue(matcher, value) && values.push(value));
    where = sql`${where} and ${chosen(sql, matcher.name, { values, negated: false })}`;
  }
  return { where };
}

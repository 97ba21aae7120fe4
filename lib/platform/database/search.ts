import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';

/** Whether any of the columns holds the text, in any letter case. `%` and `_` are only text. */
export function anyContains(columns: SQLWrapper[], text: string): SQL<boolean> {
  const tests = columns.map((column) => sql`strpos(lower(${column}), lower(${text})) > 0`);
  return sql`coalesce(${sql.join(tests, sql` or `)}, false)`;
}

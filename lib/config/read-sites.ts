import { siteFields } from '@/lib/analytics/sites/fields';
import { namesOf, project, uniqueness } from './entries';
import type { TableReader } from './table-reader';

export const siteTable = siteFields.extend({ project });

export function readSites(reader: TableReader, tables: unknown[]) {
  const once = uniqueness(reader);
  return tables.flatMap((table, index) => {
    const site = reader.read(siteTable, table, ['site', index]);
    once([(site ?? namesOf(table)).domain], ['site', index, 'domain'], 'is used by another site');
    return site ?? [];
  });
}

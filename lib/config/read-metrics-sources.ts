import { metricsSourceFields } from '@/lib/promql/remote/contracts';
import { namesOf, project, uniqueness } from './entries';
import type { TableReader } from './table-reader';

export const metricsSourceTable = metricsSourceFields.safeExtend({ project });

export function readMetricsSourceTables(reader: TableReader, tables: unknown[]) {
  const once = uniqueness(reader);
  return tables.flatMap((table, index) => {
    const path = ['metrics_source', index];
    once([namesOf(table).project], [...path, 'project'], 'already has a metrics source');
    return reader.read(metricsSourceTable, table, path) ?? [];
  });
}

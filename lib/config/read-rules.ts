import { faultsOf } from '@/lib/health/rules/faults';
import { ruleFields } from '@/lib/health/rules/fields';
import { namesOf, project, uniqueness } from './entries';
import type { TableReader } from './table-reader';

export const ruleTable = ruleFields.extend({ project });

export function readRules(reader: TableReader, tables: unknown[]) {
  const once = uniqueness(reader);
  return tables.flatMap((table, index) => {
    const path = ['rule', index];
    const rule = reader.read(ruleTable, table, path);
    const names = rule ?? namesOf(table);
    once([names.project, names.name], [...path, 'name'], 'is used by another rule');
    if (!rule) return [];
    const { project, ...fields } = rule;
    for (const { field, message } of faultsOf(fields)) reader.fault([...path, field], message);
    return [{ project, fields }];
  });
}

import { faultsOf } from '@/lib/health/rules/faults';
import { ruleFields } from '@/lib/health/rules/fields';
import { project, uniqueness } from './entries';
import type { TableReader } from './table-reader';

const ruleTable = ruleFields.extend({ project });

export function readRules(reader: TableReader, tables: unknown[]) {
  const once = uniqueness(reader);
  return tables.flatMap((table, index) => {
    const path = ['rule', index];
    const rule = reader.read(ruleTable, table, path);
    if (!rule) return [];
    const { project, ...fields } = rule;
    once([project, fields.name], [...path, 'name'], 'is used by another rule');
    for (const { field, message } of faultsOf(fields)) reader.fault([...path, field], message);
    return [{ project, fields }];
  });
}

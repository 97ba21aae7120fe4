import type { z } from 'zod';
import { validate } from '@/lib/platform/validation';
import { NoEquivalent, type Remark } from './draft';

export interface Report {
  skipped: Remark[];
  changed: Remark[];
}

/** The entry as the API would take it. Its faults become the reason for leaving it out. */
export function vet<Schema extends z.ZodType>(schema: Schema, entry: unknown): z.output<Schema> {
  const result = validate(schema, entry);
  if (!result.faults) return result.value;
  const faults = result.faults.map(({ path, message }) => `${path.join('.')} ${message}`.trim());
  throw new NoEquivalent([...new Set(faults)].join('; '));
}

export function noteChanges({ changed }: Report, what: string, reasons: string[] = []): void {
  for (const reason of reasons) changed.push({ what, reason });
}

import { z } from 'zod';
import { timestamp } from '@/lib/platform/fields';

const inspectionChart = z.object({
  title: z.string(),
  unit: z.enum(['percent', 'bytes', 'bytesPerSecond', 'milliseconds', 'perSecond', 'count']),
  x: z.array(timestamp),
  stepMs: z.number(),
  series: z.array(z.object({ name: z.string(), values: z.array(z.number().nullable()) })),
  threshold: z.number().nullable(),
});
export type InspectionChart = z.infer<typeof inspectionChart>;

export const inspectionStatus = z.enum(['ok', 'warning', 'critical', 'unknown']);

export const inspectionReport = z.object({
  name: z.string(),
  title: z.string(),
  status: inspectionStatus.describe('`unknown` without data'),
  verdict: z.string().describe('What is true, in words; without data, what to connect'),
  checks: z.array(
    z.object({
      title: z.string(),
      status: inspectionStatus,
      verdict: z.string(),
      sample: z.string().optional().describe('A log line'),
      logPattern: z.string().optional().describe("The id of that line's pattern"),
    }),
  ),
  charts: z.array(inspectionChart),
});
export type InspectionReport = z.infer<typeof inspectionReport>;
export type InspectionStatus = InspectionReport['status'];

const WORST_FIRST: InspectionStatus[] = ['critical', 'warning', 'ok', 'unknown'];

export const rankOf = (status: InspectionStatus) => WORST_FIRST.indexOf(status);
export const isFailing = ({ status }: { status: InspectionStatus }) => rankOf(status) < rankOf('ok');

export function worstFirst<Item extends { status: InspectionStatus }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => rankOf(a.status) - rankOf(b.status));
}

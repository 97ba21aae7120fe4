import { z } from 'zod';
import { MINUTE } from '@/lib/platform/duration';

export const DEFAULT_WATCH_MS = 5 * MINUTE;

export const deployVerdict = z.enum(['pending', 'healthy', 'regressed', 'unknown']);
export type DeployVerdict = z.infer<typeof deployVerdict>;

export const remark = z.object({
  aspect: z.enum(['checks', 'errors', 'latency', 'logs', 'scripts', 'cpu', 'memory', 'dependency', 'data']),
  text: z.string().describe('One sentence with its figures. What stands in backticks came from telemetry'),
  path: z.string().nullable().describe("The panel's page that shows it"),
});
export type Remark = z.infer<typeof remark>;

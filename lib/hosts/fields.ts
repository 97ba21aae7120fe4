import { z } from 'zod';
import { line } from '@/lib/platform/fields';

export const hostName = line(100)
  .regex(/^[^/\\]*$/, 'must not contain a slash')
  .regex(/[^.]/, 'must be more than dots')
  .refine((name) => !name.includes('\uFFFD'), 'must not contain broken characters');

const percent = z.number().gt(0).max(100).nullable();

/** A null turns that alert off. */
export const hostAlerts = z.strictObject({
  cpu: percent,
  memory: percent,
  swap: percent,
  disk: percent,
  temperature: z.number().gt(0).max(200).nullable(),
  ignoreMounts: z.array(line(300)).max(100),
});
export type HostAlerts = z.infer<typeof hostAlerts>;

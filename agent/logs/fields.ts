import { z } from 'zod';
import { line } from '@/lib/platform/fields';

export const logSettings = z.strictObject({
  containers: z.array(line(300)).default([]),
  units: z.array(line(300)).default([]),
  rate: z.int().min(1).max(5000).default(200),
  state: line(1000).optional(),
});

import { z } from 'zod';
import { line } from '@/lib/platform/fields';

export const environment = line(200).describe('Such as `staging`, in place of production');

const category = z.enum(['application', 'database', 'queue', 'proxy', 'monitoring', 'external']);
export type Category = z.infer<typeof category>;

/** What kogut has found out about a service. */
export const serviceTraits = z.object({
  category,
  types: z.array(z.string()).describe('Detected, such as `nodejs` or `postgres`'),
  environment: z.string().nullable().describe('Null for production'),
});

import { z } from 'zod';
import { HOUR } from '@/lib/platform/duration';

const milliseconds = z.number().min(0).max(HOUR).optional();

export const vitalsFields = z.object({
  metrics: z
    .object({
      LCP: milliseconds,
      INP: milliseconds,
      CLS: z.number().min(0).max(100).optional(),
      FCP: milliseconds,
      TTFB: milliseconds,
    })
    .refine((metrics) => Object.keys(metrics).length > 0, 'must hold one of LCP, INP, CLS, FCP and TTFB'),
});
export type Metrics = z.infer<typeof vitalsFields>['metrics'];

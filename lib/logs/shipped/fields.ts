import { z } from 'zod';

/** Entries of one container or unit. Times are on the host's clock, which read `clock` when the frame left. */
export const logsFrame = z.object({
  kind: z.enum(['container', 'unit']),
  name: z.string().min(1).max(300),
  clock: z.number(),
  entries: z
    .array(
      z.object({
        at: z.number(),
        body: z.string(),
        stream: z.enum(['stdout', 'stderr']).optional(),
        /** syslog's, from 0 for an emergency to 7. */
        priority: z.int().min(0).max(7).optional(),
      }),
    )
    .max(10_000),
});
export type LogsFrame = z.infer<typeof logsFrame>;

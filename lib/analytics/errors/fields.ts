import { z } from 'zod';

const position = z.int().min(0).nullish();

/** Text of any length is taken, and cut when it is read. */
export const errorFields = z.object({
  message: z.string(),
  source: z.string().nullish(),
  line: position,
  column: position,
  stack: z.string().nullish(),
});
export type ErrorBody = z.infer<typeof errorFields>;

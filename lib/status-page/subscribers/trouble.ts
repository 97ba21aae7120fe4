import { z } from 'zod';
import { defineSetting } from '@/lib/platform/settings';

/** The last failure that was not one recipient's. The next mail that goes out clears it. */
export const mailTrouble = defineSetting(
  'subscriber-mail-trouble',
  z.object({ error: z.string(), at: z.number() }).nullable().default(null),
);

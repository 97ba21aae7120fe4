import { z } from 'zod';
import type { Database } from '@/lib/platform/database/client';
import { retentionSchema, retentionSetting } from '@/lib/platform/server-settings';

type Retention = z.output<typeof retentionSchema>;

const DEFAULTS = retentionSchema.parse({});
const KINDS = Object.keys(DEFAULTS) as (keyof Retention)[];

/** Without the defaults, so that a key that is absent can be told from one that was written. */
export const retentionTable = z.strictObject(
  Object.fromEntries(
    KINDS.map((kind) => {
      const field = retentionSchema.shape[kind];
      return [
        kind,
        field.unwrap().optional().meta({ description: field.description, default: DEFAULTS[kind] }),
      ];
    }),
  ),
) as z.ZodType<Partial<Retention>>;

/** Only a written key shortens retention: a file emptied by mistake must not expire what was being kept. */
export async function syncFileRetention(tx: Database, written: Partial<Retention>): Promise<void> {
  const retention = await retentionSetting.readFresh(tx);
  for (const kind of KINDS) retention[kind] = written[kind] ?? Math.max(retention[kind], DEFAULTS[kind]);
  await retentionSetting.write(tx, retention);
}

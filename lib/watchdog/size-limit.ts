import { z } from 'zod';
import { defineSetting } from '@/lib/platform/settings';

const SIZE = /^([1-9]\d*(?:\.\d+)?|0\.\d*[1-9]\d*) *([MGT])(i?)B$/i;

export function bytesOf(size: string): number {
  const [, amount, prefix = '', binary] = SIZE.exec(size) ?? [];
  return Number(amount) * (binary ? 1024 : 1000) ** ('MGT'.indexOf(prefix.toUpperCase()) + 2);
}

/** `[database]` in kogut.toml. */
export const databaseTable = z.strictObject({
  sizeLimit: z
    .string()
    .trim()
    .regex(SIZE, 'must be a size such as "500 MB", "20 GB" or "1 TiB"')
    .optional()
    .describe('The size that the database may reach, such as "20 GB". kogut alerts as it nears that'),
});
export const databaseSetting = defineSetting('database', databaseTable.prefault({}));

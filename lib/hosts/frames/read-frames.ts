import type { z } from 'zod';
import { countRejected } from '@/lib/platform/storage/ingest-counts';
import type { Frame } from './taker';

/** The frames that fit the schema. The others are counted and left out. */
export function readFrames<Data>(schema: z.ZodType<Data>, frames: Frame[]): { ts: number; data: Data }[] {
  return frames.flatMap(({ ts, data }) => {
    const read = schema.safeParse(data);
    if (read.success) return [{ ts, data: read.data }];
    countRejected('invalid');
    return [];
  });
}

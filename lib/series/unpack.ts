import type { TimeRange } from '@/lib/platform/range';
import { decodeChunks } from './chunk';
import { allocateSamples, mergeSamples, searchTime, sliceSamples, type Samples } from './samples';

/** One series as it is stored: `count` samples in chunks that lie end to end, then those of waiting batches. */
export interface Packed {
  count: number;
  chunks?: Buffer;
  fresh?: Samples;
}

/** The memory that it takes, in unpacked samples. */
export const sizeOf = ({ chunks, fresh }: Packed) =>
  ((chunks?.length ?? 0) >> 4) + (fresh?.times.length ?? 0);

/** Unpacks one series after another into the same memory, so each result is valid only until the next call. */
export function createUnpacker({ from, to }: TimeRange): (packed: Packed) => Samples {
  let room = allocateSamples(0);
  return ({ count, chunks, fresh }) => {
    const total = count + (fresh?.times.length ?? 0);
    if (total > room.times.length) room = allocateSamples(total);
    if (chunks) decodeChunks(chunks, count, room);
    if (fresh) {
      room.times.set(fresh.times, count);
      room.values.set(fresh.values, count);
    }
    const all = mergeSamples([sliceSamples(room, 0, total)]);
    return sliceSamples(all, searchTime(all.times, from), searchTime(all.times, to));
  };
}

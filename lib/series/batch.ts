import { ByteReader } from '@/lib/platform/storage/bytes';
import { entryOf } from '@/lib/platform/storage/entry';
import { forEachPaced } from '@/lib/platform/storage/pace';
import { allocateSamples, sliceSamples, wordsOf, type Samples } from './samples';

const VERSION = 1;
/** Samples have one size, so that SQL can cut out those of one series. */
export const SAMPLE_BYTES = 16;

export interface Batch {
  ids: ArrayLike<number> & Iterable<number>;
  data: Buffer;
}

const viewOf = (data: Buffer) => new DataView(data.buffer, data.byteOffset + 1, data.length - 1);

export function encodeBatch(parts: Samples[]): Buffer {
  const data = Buffer.allocUnsafe(parts.reduce((size, part) => size + SAMPLE_BYTES * part.times.length, 1));
  data[0] = VERSION;
  const view = viewOf(data);
  let at = 0;
  for (const { times, values } of parts) {
    const words = wordsOf(values);
    for (let i = 0; i < times.length; i++, at += SAMPLE_BYTES) {
      view.setFloat64(at, times[i]!, true);
      view.setUint32(at + 8, words[2 * i]!, true);
      view.setUint32(at + 12, words[2 * i + 1]!, true);
    }
  }
  return data;
}

/** The samples of each series (or of each wanted one), in order of arrival. */
export async function splitBySeries(batches: Batch[], wanted?: Set<number>): Promise<Map<number, Samples>> {
  const places = new Map<number, { count: number; next: number }>();
  await forEachPaced(batches, ({ ids }) => {
    for (const id of ids)
      if (wanted?.has(id) ?? true) entryOf(places, id, () => ({ count: 0, next: 0 })).count++;
  });
  let total = 0;
  for (const place of places.values()) {
    place.next = total;
    total += place.count;
  }

  const all = allocateSamples(total);
  const words = wordsOf(all.values);
  await forEachPaced(batches, ({ ids, data }) => {
    new ByteReader(data).version('batch', VERSION);
    const view = viewOf(data);
    for (let i = 0, at = 0; i < ids.length; i++, at += SAMPLE_BYTES) {
      const place = places.get(ids[i]!);
      if (!place) continue;
      all.times[place.next] = view.getFloat64(at, true);
      words[2 * place.next] = view.getUint32(at + 8, true);
      words[2 * place.next++ + 1] = view.getUint32(at + 12, true);
    }
  });

  const bySeries = new Map<number, Samples>();
  await forEachPaced(places, ([id, { count, next }]) =>
    bySeries.set(id, sliceSamples(all, next - count, next)),
  );
  return bySeries;
}

import { requireStorableTime } from '@/lib/platform/storage/partitions';
import { into, type Part, type Sink } from '@/lib/platform/storage/sink';
import { BATCH_VERSION, encodeBatch, SAMPLE_BYTES } from './batch';
import type { Samples } from './samples';
import type { Shelf } from './schema';

type Appended = Samples & { ids: number[]; minTs: number; maxTs: number };

const sinkOf = (shelf: Shelf): Sink<Appended> => ({
  name: `series_${shelf}`,
  sizeOf: ({ ids }) => ids.length * (SAMPLE_BYTES + 4),
  insert(sql, rows) {
    const { ids, data } = encodeBatch(rows);
    return sql`
      insert into series_batches (shelf, min_ts, max_ts, version, ids, data) values (
        ${shelf},
        ${rows.reduce((least, row) => Math.min(least, row.minTs), Infinity)},
        ${rows.reduce((most, row) => Math.max(most, row.maxTs), 0)},
        ${BATCH_VERSION},
        ${`{${ids.join()}}`}::text::int[],
        ${data})`;
  },
});

/** For the batch writer: sample `i` belongs to series `ids[i]`. Requests that share a commit share a row. */
export function samplesPart(shelf: Shelf, ids: number[], samples: Samples): Part {
  if (ids.length === 0) return into(sinkOf(shelf), []);
  let minTs = Infinity;
  let maxTs = -Infinity;
  for (const time of samples.times) {
    if (!Number.isInteger(time)) requireStorableTime(time);
    minTs = Math.min(minTs, time);
    maxTs = Math.max(maxTs, time);
  }
  requireStorableTime(minTs);
  requireStorableTime(maxTs);
  return into(sinkOf(shelf), [{ ...samples, ids, minTs, maxTs }]);
}

import { z } from 'zod';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import { defineSetting } from '@/lib/platform/settings';
import { inTurn } from '@/lib/platform/storage/transactions';
import { completeFrom } from '../expire';
import type { Shelf } from '../schema';
import { CHUNKS_LOCK, WINDOW_MS } from '../shelves';

const SERIES_PER_OLD_MARK = 100;

const markedAll = (shelf: Shelf) => defineSetting(`series-marked-${shelf}`, z.boolean().default(false));

/** Until then, chunks that were sealed without rollups have no marks. */
export const isEveryChunkMarked = (shelf: Shelf) => markedAll(shelf).readFresh(db());

export async function markSealed(tx: Database, shelf: Shelf, start: number, ids: number[]): Promise<void> {
  await tx.$client`
    insert into series_marks (shelf, start, until, ids) values (${shelf}, ${start}, ${start + WINDOW_MS}, ${ids}::int[])`;
}

/** Once for each shelf, marks every day that may have chunks from before there were rollups. */
export async function markOldChunks(shelf: Shelf): Promise<void> {
  if (await isEveryChunkMarked(shelf)) return;
  const horizon = await completeFrom(shelf);
  await inTurn(CHUNKS_LOCK, async (tx) => {
    if (await markedAll(shelf).readFresh(tx)) return;
    // Without a horizon, no compaction has ended yet.
    if (horizon > 0) {
      await tx.$client`
        insert into series_marks (shelf, start, until, ids)
        select ${shelf}, day, day + ${DAY}, ids from (
          select array_agg(id) as ids
          from (select id, row_number() over (order by id) as place from series where shelf = ${shelf}) as placed
          group by place / ${SERIES_PER_OLD_MARK}
        ) as pages, generate_series(${horizon}::bigint, ${now()}::bigint, ${DAY}::bigint) as day`;
    }
    await markedAll(shelf).write(tx, true);
  });
}

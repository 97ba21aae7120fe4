export const SHARDS = 120;

export const shardOf = (serial: number) => serial % SHARDS;

/** The shards that fall to one of the workers. Each works it out alike, so none has to lead. */
export function shareOf(workerId: string, workerIds: string[]): number[] {
  const rank = workerIds.toSorted().indexOf(workerId);
  return Array.from({ length: SHARDS }, (_, shard) => shard).filter(
    (shard) => shard % workerIds.length === rank,
  );
}

import type { Disk } from '../frames/fields';

export function percentOf(used: number | null, size: number | null): number | null {
  return used === null || !size ? null : Math.min(100, (100 * used) / size);
}

/** As `df` has it: blocks that are reserved for root count as neither used nor available. */
export const diskPercent = ({ used, available }: Disk) => percentOf(used, used + available);

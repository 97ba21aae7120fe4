import type { Database } from '../database/client';
import { EVERYTHING, publish } from './events';

export const INVALIDATIONS = 'invalidate';

const MOST_KEYS = 200;

/** Tells open panels of a project (or of all, with null) which resources to fetch again. */
export async function invalidate(tx: Database, projectId: string | null, keys: Iterable<string>) {
  const distinct = [...new Set(keys)];
  if (distinct.length === 0) return;
  await publish(tx, INVALIDATIONS, projectId, distinct.length > MOST_KEYS ? [EVERYTHING] : distinct);
}

import { getTableName } from 'drizzle-orm';
import type { Sql } from 'postgres';
import { HOUR } from '@/lib/platform/duration';
import { checkChunks, metricChunks, type Shelf } from './schema';

/** The time that one chunk covers. */
export const WINDOW_MS = 2 * HOUR;

/** Held by whatever rewrites pieces or chunks. */
export const CHUNKS_LOCK = 'series chunks';

export const CHUNK_TABLES = { checkResultsMs: checkChunks, metricsMs: metricChunks };
export const SHELVES = Object.keys(CHUNK_TABLES) as Shelf[];

export const chunksOf = (sql: Sql, shelf: Shelf) => sql(getTableName(CHUNK_TABLES[shelf]));

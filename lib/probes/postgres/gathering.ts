import { SECOND } from '@/lib/platform/duration';
import { Attempt } from '../dial/attempt';
import type { Probe } from '../kind';
import type { PostgresStatistics } from './statistics';

/** A little under 15 s, so that a check at that interval gathers each time. */
const EVERY_MS = 14 * SECOND;
const TIMEOUT_MS = 2 * SECOND;

/** Adds statistics to a probe's results. They come over another connection, once the result is settled. */
export function gathering(probe: Probe, gather: (attempt: Attempt) => Promise<PostgresStatistics>): Probe {
  let triedAt = -Infinity;
  let workedLast = false;
  return async () => {
    const result = await probe();
    // A check's query may be stuck behind a lock, which is when the figures tell the most.
    const mayAnswer = result.latencyMs !== null || workedLast;
    if (!mayAnswer || performance.now() - triedAt < EVERY_MS) return result;
    triedAt = performance.now();
    const attempt = new Attempt();
    const statistics = await attempt.run(TIMEOUT_MS, () => gather(attempt)).catch(() => undefined);
    workedLast = statistics !== undefined;
    return { ...result, statistics };
  };
}

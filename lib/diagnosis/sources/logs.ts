import { readPatternCounts, type PatternCounts } from '@/lib/logs/counts/read-patterns';
import { gridFor, type Grid } from '@/lib/logs/counts/steps';
import { readTraceLines, type TraceLine } from '@/lib/logs/read/of-traces';
import { MINUTE } from '@/lib/platform/duration';
import type { Scope } from '../scope';

const MOST_LINES_READ = 120_000;
/** A trace that begins in the examined time may log after it. */
const MARGIN_MS = MINUTE;

export type LoggedPattern = Omit<PatternCounts, 'projectId' | 'sample' | 'lastSeen'>;

export interface Logs {
  /** Steps of a minute, or longer ones when over 90 minutes are examined. */
  grid: Grid;
  /** The candidates' patterns, once for each severity, with a count for each step. */
  patterns: LoggedPattern[];
  /** By trace id, oldest first. A trace has all of its lines here, or no entry when that was too much to read. */
  lines: Map<string, TraceLine[]>;
}

export async function readLogs(
  { projectId, examined, candidates }: Scope,
  traceIds: string[],
): Promise<Logs> {
  const grid = gridFor(examined);
  const range = { from: examined.from - MARGIN_MS, to: examined.to + MARGIN_MS };
  const [patterns, lines] = await Promise.all([
    readPatternCounts({ projectIds: [projectId], serviceIds: [...candidates.keys()], ...grid }),
    readTraceLines(projectId, traceIds, range, MOST_LINES_READ),
  ]);
  return { grid, patterns, lines };
}

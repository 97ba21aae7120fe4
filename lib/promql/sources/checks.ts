import { POSTGRES_FIGURES } from '@/lib/checks/runs/postgres-figures';
import { SHELF } from '@/lib/checks/runs/run-series';
import { db } from '@/lib/platform/database/client';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { floorTo } from '@/lib/platform/storage/align';
import { readRollups } from '@/lib/series/coarse/read';
import { DAYS } from '@/lib/series/coarse/tiers';
import { completeFrom } from '@/lib/series/expire';
import { matchesLabels, type Matcher } from '@/lib/series/matcher';
import { readSeries } from '@/lib/series/read';
import { mergeSamples, searchTime, sliceSamples, wordsOf, type Samples } from '@/lib/series/samples';
import { markStale } from '@/lib/series/stale';
import type { ReadBudget } from '../budget';
import type { StoredSeries } from '../source';
import { allowsName, NOTHING, type Description, type Found, type Provider } from './provider';
import { readStored } from './read-stored';

const METRICS: Record<string, Description> = {
  kogut_check_up: { type: 'gauge', unit: '', help: '1 if a run of the check was up or degraded, 0 if down' },
  kogut_check_duration_seconds: { type: 'gauge', unit: 'seconds', help: 'How long a run of the check took' },
  kogut_check_value: { type: 'gauge', unit: '', help: 'The number that a command check printed' },
  ...Object.fromEntries(
    Object.entries(POSTGRES_FIGURES).map(([name, { help }]) => [
      name,
      { type: 'gauge', unit: name.endsWith('_seconds') ? 'seconds' : '', help },
    ]),
  ),
};

const LOOKBACK_MS = 5 * MINUTE;
/** Up to this, the usual lookback bridges a run that is late or lost. */
const FREQUENT_MS = 2 * MINUTE;
/** A heartbeat's state holds until its next run, whatever its schedule. */
const HEARTBEAT_LOOKBACK_MS = 400 * DAY;
/** How far back each try looks for the run before a range. */
const SEARCHES_MS = [2 * HOUR, 2 * DAY, HEARTBEAT_LOOKBACK_MS];
const STALE_MARKER = new Float64Array(1);
markStale(wordsOf(STALE_MARKER), 0);

interface Row {
  metric: string;
  checkId: string;
  check: string;
  service: string;
  kind: string;
  everyMs: number | null;
  stoppedAt: number | null;
  /** One for each project that the check has been in. */
  ids: number[];
}

interface CheckSeries extends Required<Found> {
  stoppedAt: number | null;
}

function lookbackOf({ kind, everyMs }: Row): number {
  if (kind === 'heartbeat' || everyMs === null) return HEARTBEAT_LOOKBACK_MS;
  return everyMs > FREQUENT_MS ? everyMs + LOOKBACK_MS : LOOKBACK_MS;
}

function selectRows(projectId: string, metrics: string[], matchers: Matcher[], signal: AbortSignal) {
  const sql = db().$client;
  function narrow(label: string, column: string) {
    const equal = matchers.find(({ name, operator }) => name === label && operator === '=');
    return equal && !equal.value.includes('\0') ? sql`and ${sql(column)} = ${equal.value}` : sql``;
  }
  return sql<Row[]>`
    select series.labels ->> '__name__' as metric, checks.id as "checkId", checks.name as check,
      services.name as service, kind, every_ms as "everyMs", array_agg(series.id order by series.id) as ids,
      coalesce(checks.archived_at, case when checks.status = 'paused' then checks.status_since end) as "stoppedAt"
    from checks join services on services.id = checks.service_id join series on owner = checks.id
    where checks.project_id = ${projectId} and shelf = ${SHELF}
      and series.labels ->> '__name__' = any(${metrics}::text[])
      ${narrow('check_id', 'checks.id')} ${narrow('check', 'checks.name')} ${narrow('service', 'services.name')}
    group by 1, checks.id, services.name`.signal(signal);
}

async function readEach(wanted: CheckSeries[], range: TimeRange, budget: ReadBudget) {
  const ids = wanted.flatMap(({ stored }) => stored.ids);
  const found = await readStored(readSeries, SHELF, ids, range, budget);
  return (series: CheckSeries) => series.stored.ids.flatMap((id) => found.get(id) ?? []);
}

/** The last run of each day whose raw runs have expired. */
async function readExpired(wanted: CheckSeries[], from: number) {
  const range = { from: floorTo(from - HEARTBEAT_LOOKBACK_MS, DAY), to: await completeFrom(SHELF) };
  const ids = wanted.flatMap(({ stored, lookbackMs }) => (from - lookbackMs < range.to ? stored.ids : []));
  const days = ids.length > 0 ? await readRollups(SHELF, ids, DAYS, range, []) : undefined;
  return (series: CheckSeries) => series.stored.ids.flatMap((id) => days?.get(id)?.last ?? []);
}

/** The last run before `from`, of the checks whose runs stay current for longer than usual. */
async function readEarlier(all: CheckSeries[], from: number, budget: ReadBudget) {
  const earlier = new Map<CheckSeries, Samples>();
  const lacking = (searchedMs: number) =>
    all.filter((one) => one.lookbackMs - LOOKBACK_MS > searchedMs && !earlier.has(one));
  function keepLast(wanted: CheckSeries[], partsOf: (series: CheckSeries) => Samples[]) {
    for (const series of wanted) {
      const runs = mergeSamples(partsOf(series));
      const end = searchTime(runs.times, from);
      if (end > 0) earlier.set(series, sliceSamples(runs, end - 1, end));
    }
  }
  let searchedMs = 0;
  for (const depthMs of SEARCHES_MS) {
    const wanted = lacking(searchedMs);
    keepLast(wanted, await readEach(wanted, { from: from - depthMs, to: from - searchedMs }, budget));
    searchedMs = depthMs;
  }
  const unseen = lacking(0);
  if (unseen.length > 0) keepLast(unseen, await readExpired(unseen, from));
  return earlier;
}

async function readRuns(all: CheckSeries[], range: TimeRange, budget: ReadBudget): Promise<StoredSeries[]> {
  const partsOf = await readEach(all, range, budget);
  const earlier = await readEarlier(all, range.from, budget);
  const read: StoredSeries[] = [];
  for (const series of all) {
    const { labels, lookbackMs, stoppedAt } = series;
    const parts = [earlier.get(series) ?? [], partsOf(series)].flat();
    if (parts.length === 0) continue;
    if (stoppedAt !== null && stoppedAt < range.to) {
      const afterRuns = Math.max(...parts.map(({ times }) => times.at(-1)! + 1));
      parts.push({ times: Float64Array.of(Math.max(stoppedAt, afterRuns)), values: STALE_MARKER });
    }
    read.push({ labels, lookbackMs, ...mergeSamples(parts) });
    const pausing = budget.pause();
    if (pausing) await pausing;
  }
  return read;
}

/** Check runs, under the names that their checks have now. */
export const checkRuns: Provider = {
  async find(projectId, { matchers, range }, budget) {
    const metrics = Object.keys(METRICS).filter((metric) => allowsName(matchers, metric));
    if (metrics.length === 0) return NOTHING;
    const series = (await selectRows(projectId, metrics, matchers, budget.signal))
      .map((row): CheckSeries => {
        const { metric, check, checkId, kind, service, ids, stoppedAt } = row;
        const labels = { __name__: metric, check, check_id: checkId, kind, service };
        return { labels, lookbackMs: lookbackOf(row), stored: { shelf: SHELF, ids }, stoppedAt };
      })
      .filter(({ labels }) => matchesLabels(matchers, labels));
    return { series, read: () => readRuns(series, range, budget) };
  },
  describe: () => Promise.resolve(Object.entries(METRICS)),
};

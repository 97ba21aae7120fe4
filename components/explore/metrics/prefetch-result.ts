import { prefetch } from '@/components/data/prefetch';
import { listChanges } from '@/lib/changes/contracts';
import { listIncidents } from '@/lib/incidents/contracts';
import { isProblem } from '@/lib/platform/http/problem';
import { chartQuery } from '@/lib/promql/contracts';
import { tableQuery } from '@/lib/promql/table/contracts';
import { readsOf, type Selection } from './selection';

/** A refused query is part of the page, not its failure. */
async function attempt<Read>(reading: Promise<Read>) {
  try {
    return { read: await reading, refusal: null, isMalformed: false };
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { read: null, refusal: error.message, isMalformed: error.status === 400 };
  }
}

/** The reads of a query's page. Text and range selectors have no chart, so they get the table. */
export async function prefetchResult(selection: Selection) {
  const inputs = readsOf(selection);
  const asTable = async () => {
    const { read, refusal } = await attempt(prefetch(tableQuery, inputs.table));
    return { reads: [read], refusal, view: 'table' as const };
  };
  if (selection.view === 'table') return asTable();
  const [{ read, refusal, isMalformed }, ...overlays] = await Promise.all([
    attempt(prefetch(chartQuery, inputs.chart)),
    prefetch(listChanges, inputs.changes),
    prefetch(listIncidents, inputs.incidents),
  ]);
  return isMalformed ? asTable() : { reads: [read, ...overlays], refusal, view: 'chart' as const };
}

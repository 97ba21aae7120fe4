import { z } from 'zod';
import { listScriptErrors } from '@/lib/analytics/errors/contracts';
import { listSites } from '@/lib/analytics/sites/contracts';
import {
  FILTER_OF,
  getAnalytics as getTraffic,
  getAnalyticsList,
  type Filters,
  type List,
  type ListName,
} from '@/lib/analytics/traffic/contracts';
import { getVitals } from '@/lib/analytics/vitals/contracts';
import { SECOND } from '@/lib/platform/duration';
import { line } from '@/lib/platform/fields';
import { invalid, isProblem } from '@/lib/platform/http/problem';
import { NAMED_RANGES, rangeQuery, type TimeRange } from '@/lib/platform/range';
import { projectArgument, showTime, showWindow, windowArguments, windowOf, windowOutput } from '../arguments';
import { showRow, showScriptError, showTotals, showVitals, snakeCase } from '../signals/show-analytics';
import { lean, listOf, summarize } from '../size';
import { defineTool, type ChosenProject } from '../tool';

const MOST_ROWS = 5;
const MOST_LISTED = 100;
const MOST_SITES = 20;
const NO_SITE =
  'This project has no site yet. Add one in the panel under Analytics, and put its tag in the pages.';

const LISTS = Object.keys(FILTER_OF) as ListName[];
const FILTERS = Object.values(FILTER_OF);
const filter = line(2000).optional();
const filterArguments = Object.fromEntries(FILTERS.map((name) => [snakeCase(name), filter])) as Record<
  ReturnType<typeof snakeCase<(typeof FILTERS)[number]>>,
  typeof filter
>;

type Selection = TimeRange & Filters & { site: string };

const rowsOf = ({ rows, direct }: List) =>
  direct ? [...rows, direct].sort((a, b) => b.visitors - a.visitors) : rows;

async function readList(project: ChosenProject, selection: Selection, list: ListName, search?: string) {
  const found = await project.call(getAnalyticsList, {
    params: { list },
    query: { ...selection, search, limit: MOST_LISTED },
  });
  return listOf(rowsOf(found), {
    total: found.total + (found.direct ? 1 : 0),
    narrow: 'Only the top rows are shown. Pass search, or a filter.',
    empty: 'This list has no rows here. Drop search or a filter, or pass an earlier from.',
    show: showRow,
  });
}

/** Errors and vitals cannot be filtered as traffic can. */
async function readHealth(project: ChosenProject, selection: Selection) {
  const query = { ...selection, limit: MOST_ROWS };
  const [errors, vitals] = await Promise.all([
    project.call(listScriptErrors, { query }),
    project.call(getVitals, { query }),
  ]);
  return lean({ script_errors: errors.rows.map(showScriptError), vitals: showVitals(vitals.overall) });
}

async function readOverview(project: ChosenProject, selection: Selection, isFiltered: boolean) {
  const [traffic, health] = await Promise.all([
    project.call(getTraffic, { query: selection }),
    isFiltered ? {} : readHealth(project, selection),
  ]);
  const { totals, previous, series, dimensions, firstViewAt } = traffic;
  const about = { site: traffic.site, totals: showTotals(totals), current_visitors: traffic.current };
  const before = previous && { previous_period: showTotals(previous) };
  if (!totals.visitors) {
    const advice = isFiltered
      ? 'A filter must be exactly the name of a row; drop it'
      : 'Pass an earlier from';
    const hint =
      firstViewAt === null
        ? 'No view has ever arrived. Is the site’s tag in its pages?'
        : `No visitors here; the first view is of ${showTime(firstViewAt)}. ${advice}.`;
    return { ...about, ...before, ...health, hint };
  }
  const top = LISTS.map(
    (name) => [snakeCase(name), rowsOf(dimensions[name]).slice(0, MOST_ROWS).map(showRow)] as const,
  );
  return {
    ...about,
    ...before,
    charts: {
      step_seconds: series.stepMs / SECOND,
      visitors: summarize(series.visitors),
      views: summarize(series.views),
    },
    top: lean(Object.fromEntries(top)),
    ...health,
  };
}

export const getAnalytics = defineTool({
  name: 'get_analytics',
  description:
    'A site’s traffic against the period before, top rows, script errors and web vitals; 24h by default. Use it to see whom a fault hurt. A filter takes a row’s name; list gives one list in full.',
  untrusted: ['name', 'message', 'place'],
  input: z.object({
    site: line(300).optional(),
    range: rangeQuery.shape.range,
    ...windowArguments,
    ...filterArguments,
    list: z.string().optional().describe('A key of top'),
    search: line(200).optional(),
    ...projectArgument,
  }),
  output: z.object(windowOutput),
  async run(input, context) {
    if (input.range && input.from) throw invalid('range', 'cannot be combined with from');
    const list = LISTS.find(
      (name) => snakeCase(name) === snakeCase(input.list ?? (input.search ? 'pages' : '')),
    );
    if (input.list && !list) throw invalid('list', `must be one of ${LISTS.map(snakeCase).join(', ')}`);
    const window = windowOf(input, NAMED_RANGES[input.range ?? '24h']);
    const project = await context.project();
    const domains = (await project.call(listSites, {})).sites.map(({ domain }) => domain);
    if (!domains[0]) return { ...showWindow(window), hint: NO_SITE };
    const sites = domains.slice(0, MOST_SITES);
    const filters: Filters = lean(Object.fromEntries(FILTERS.map((name) => [name, input[snakeCase(name)]])));
    const selection = { ...window, ...filters, site: input.site ?? domains[0] };
    try {
      const found = list
        ? { site: selection.site, ...(await readList(project, selection, list, input.search)) }
        : await readOverview(project, selection, Object.keys(filters).length > 0);
      return { ...showWindow(window), ...(domains.length > 1 && { sites }), ...found };
    } catch (error) {
      throw isProblem(error) && error.status === 404
        ? invalid('site', `must be a site of this project: ${sites.join(', ')}`)
        : error;
    }
  },
});

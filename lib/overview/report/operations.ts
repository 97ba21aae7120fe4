import { activeProjects } from '@/lib/access/projects';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import * as contracts from './contracts';
import { reportCsv } from './csv';
import { readMonthPage, readWholeMonth } from './read-month';
import { readYear } from './read-year';

export const reportOperations: Operation[] = [
  implement(contracts.getReport, ({ query }, { projectIds }) => readMonthPage(projectIds, query)),

  implement(contracts.exportReport, async ({ query }, { projectIds }) => {
    const { month, rows } = await readWholeMonth(projectIds, query);
    if (projectIds.length === 1) return reportCsv(month, rows);
    return reportCsv(month, rows, new Map((await activeProjects()).map(({ id, name }) => [id, name])));
  }),

  implement(contracts.getServiceReport, ({ params }, { projectIds }) => readYear(projectIds, params.name)),

  implement(contracts.exportServiceReport, async ({ params }, { projectIds }) => {
    const { name, months } = await readYear(projectIds, params.name);
    return reportCsv(
      name,
      months.map((month) => ({ ...month, name })),
    );
  }),
];

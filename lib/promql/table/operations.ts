import { now } from '@/lib/platform/clock';
import { csvResponse } from '@/lib/platform/csv';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { stepsOver } from '../chart';
import { refuseQuery } from '../operations';
import { queryInstant, queryRange } from '../query';
import { exportQuery, tableQuery } from './contracts';
import { labelNamesOf, labelOf, rowsOf, sortRows, valueAsText } from './rows';

export const tableOperations: Operation[] = [
  implement(tableQuery, async ({ query: asked }, { projectIds, request: { signal } }) => {
    const time = resolveRange(asked, '1h', now()).to;
    const answer = await queryInstant(projectIds, asked.query, time, { signal }).catch(refuseQuery);
    const all = rowsOf(answer.value);
    const shown = (asked.sort ? sortRows(all, asked.sort, asked.order ?? 'asc') : all).slice(0, asked.limit);
    return {
      type: answer.value.type,
      time,
      labels: labelNamesOf(shown),
      rows: shown.map((row) => ({ ...row, value: valueAsText(row) })),
      total: all.length,
      warnings: [...answer.warnings, ...answer.infos],
    };
  }),

  implement(exportQuery, async ({ query: asked }, { projectIds, request: { signal } }) => {
    const range = resolveRange(asked, '1h', now());
    const answer =
      asked.view === 'chart'
        ? queryRange(projectIds, asked.query, stepsOver(range), { signal })
        : queryInstant(projectIds, asked.query, range.to, { signal });
    const rows = rowsOf((await answer.catch(refuseQuery)).value);
    const names = labelNamesOf(rows);
    return csvResponse(
      'query.csv',
      ['time', ...names, 'value'],
      rows.map((row) => [
        new Date(row.time).toISOString(),
        ...names.map((name) => labelOf(row, name)),
        Number.isFinite(row.value) ? row.value : valueAsText(row),
      ]),
    );
  }),
];

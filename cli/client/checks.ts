import type { listChecks } from '@/lib/checks/contracts';
import { describeDuration, formatDuration } from '@/lib/platform/duration';
import type { Status } from '@/lib/platform/fields';
import type { CallInput, Output } from '@/lib/platform/operations/contract';
import { withApi } from './api';
import type { ReadFlags } from './api-options';
import { print } from './print';
import { colourOf, formatTable, type Column } from './table';

export interface ChecksFlags extends ReadFlags {
  status?: Status;
  service?: string;
  kind?: NonNullable<CallInput<typeof listChecks>['query']>['kind'];
}

const COLUMNS: Column<Output<typeof listChecks>['checks'][number]>[] = [
  { title: 'STATUS', text: ({ status }) => status, colour: ({ status }) => colourOf(status) },
  { title: 'FOR', text: ({ statusSince }) => describeDuration(Date.now() - statusSince), right: true },
  { title: 'SERVICE', text: ({ service }) => service },
  { title: 'CHECK', text: ({ name }) => name },
  { title: 'KIND', text: ({ kind }) => kind },
  { title: 'EVERY', text: ({ everyMs }) => (everyMs ? formatDuration(everyMs) : null), right: true },
  { title: 'TARGET', text: ({ target }) => target },
  { title: 'DETAIL', text: ({ lastDetail }) => lastDetail },
];

export function runChecks(search: string | undefined, flags: ChecksFlags): Promise<void> {
  const { status, service, kind } = flags;
  return withApi(flags, 'read', async (api) => {
    const answer = await api.get<typeof listChecks>('/api/v1/checks', {
      query: { search, status, service, kind },
    });
    if (flags.json) print(`${JSON.stringify(answer)}\n`);
    else print(answer.checks.length > 0 ? formatTable(COLUMNS, answer.checks) : 'No checks found.\n');
  });
}

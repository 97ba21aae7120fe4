import { z } from 'zod';
import { listChecks as findChecks } from '@/lib/checks/contracts';
import { formatDuration } from '@/lib/platform/duration';
import { projectArgument, showTime } from '../arguments';
import { safeText } from '../signals/redact';
import { ofService, serviceArgument } from '../signals/service';
import { lean, listOf, listOutput } from '../size';
import { defineTool, type ChosenProject } from '../tool';
import { applicationIdsIn } from '../views/application-ids';

/** More than fit. */
const MOST_READ = 400;

const { search, status, kind } = findChecks.query.shape;

async function whyNone(project: ChosenProject): Promise<string> {
  const { checks, total } = await project.call(findChecks, { query: { limit: 1 } });
  if (!checks[0]) return 'This project has no checks yet. propose_check drafts one for an admin to approve.';
  return `None of the project’s ${total} checks passes the filters; the worst status among them is ${checks[0].status}. Drop a filter.`;
}

export const listChecks = defineTool({
  name: 'list_checks',
  description:
    'Uptime checks and heartbeats, worst first, each with its last result. Use it to see what is down from outside, and before propose_check.',
  untrusted: ['last_detail', 'subject'],
  input: z.object({
    search: search.unwrap().optional(),
    status,
    service: serviceArgument,
    kind,
    ...projectArgument,
  }),
  output: z.object(listOutput),
  async run(input, context) {
    const project = await context.project(input.service?.project);
    const service = input.service?.name;
    const query = { search: input.search, status: input.status, kind: input.kind, service, limit: MOST_READ };
    const { checks, total } = await ofService(project, service, project.call(findChecks, { query }));
    const idOf = await applicationIdsIn(project);
    return listOf(checks, {
      total,
      narrow: 'Only the worst checks fit. Pass status, service, kind or search.',
      empty: total === 0 ? await whyNone(project) : '',
      show: ({ expiry, ...check }) =>
        lean({
          id: check.id,
          name: check.name,
          service: check.service,
          app_id: idOf(check.project, check.service),
          kind: check.kind,
          // It is stored as a viewer may see it.
          target: check.target,
          status: check.status,
          since: showTime(check.statusSince),
          every: check.everyMs && formatDuration(check.everyMs),
          runs_on: check.from,
          last_detail: check.lastDetail && safeText(check.lastDetail, 300),
          last_value: check.lastValue,
          expiry: expiry && { kind: expiry.kind, subject: expiry.subject, at: showTime(expiry.expires) },
        }),
    });
  },
});

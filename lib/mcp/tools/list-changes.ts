import { z } from 'zod';
import { listChanges as findChanges, MOST_LISTED, type ListedChange } from '@/lib/changes/contracts';
import type { Remark } from '@/lib/changes/verdict';
import { formatDuration, SECOND } from '@/lib/platform/duration';
import {
  limitArgument,
  projectArgument,
  showTime,
  showWindow,
  windowArguments,
  windowOf,
} from '../arguments';
import { nodeArgument } from '../ids';
import { safeText } from '../signals/redact';
import { requireKnown, serviceArgument } from '../signals/service';
import { lean, listOf, listOutput } from '../size';
import { defineTool, type ChosenProject } from '../tool';
import { applicationIdsIn, type IdOf } from '../views/application-ids';

/** So many deploys also say what was compared and found no worse. */
const MOST_COMPARED = 3;
const LONGEST_TEXT = 500;

const showRemarks = (remarks: Remark[]) => remarks.map(({ text }) => safeText(text, LONGEST_TEXT));

const showChange = ({ incident, ...change }: ListedChange, idOf: IdOf, withCompared: boolean) =>
  lean({
    id: change.id,
    timestamp: showTime(change.ts),
    kind: change.kind,
    title: safeText(change.title, LONGEST_TEXT),
    version: change.version,
    service: change.service,
    app_id: change.service && idOf(change.project, change.service),
    host: change.host,
    by: change.by,
    url: change.url && safeText(change.url, LONGEST_TEXT),
    verdict: change.verdict,
    watched_for: change.verdict === 'pending' && change.watchMs ? formatDuration(change.watchMs) : undefined,
    reasons: showRemarks(change.reasons),
    compared: withCompared ? showRemarks(change.compared) : undefined,
    followed_by_incident: incident && {
      key: incident.id,
      title: safeText(incident.title, LONGEST_TEXT),
      after_seconds: Math.round(incident.afterMs / SECOND),
    },
  });

async function whyNone(project: ChosenProject): Promise<string> {
  const [newest] = (await project.call(findChanges, { query: { limit: 1 } })).changes;
  return newest
    ? `No change passes the filters; the project’s newest is of ${showTime(newest.ts)}. Drop a filter, or leave out from and to.`
    : 'No deploy or change was ever reported. CI reports them to /api/deploys, as do the GitHub and Vercel webhooks.';
}

export const listChanges = defineTool({
  name: 'list_changes',
  description:
    'Deploys and other changes, newest first; of all time without from. A deploy has a verdict (pending, healthy, regressed, unknown) with reasons. If regressed, call investigate_anomaly.',
  untrusted: ['title', 'version', 'by', 'url', 'reasons', 'compared'],
  input: z.object({
    search: findChanges.query.shape.search.unwrap().optional(),
    service: serviceArgument,
    host: z.string().trim().optional(),
    ...windowArguments,
    limit: limitArgument(20, MOST_LISTED),
    ...projectArgument,
  }),
  output: z.object(listOutput),
  async run(input, context) {
    const node = nodeArgument.safeParse(input.host).data;
    const project = await context.project(input.service?.project ?? node?.project);
    const window = (input.from ?? input.to) === undefined ? undefined : windowOf(input);
    const { search, limit } = input;
    const [service, host] = [input.service?.name, node?.name ?? input.host];
    const { changes, total } = await project.call(findChanges, {
      query: { ...window, search, service, host, limit },
    });
    if (total === 0) await requireKnown(project, service);
    const idOf = await applicationIdsIn(project);
    const compared = changes.filter(({ verdict }) => verdict).slice(0, MOST_COMPARED);
    return {
      ...(window && showWindow(window)),
      ...listOf(changes, {
        total,
        narrow:
          'Only the newest changes are shown. Pass service, host, search, or from and to; or raise limit.',
        empty: total === 0 ? await whyNone(project) : '',
        show: (change) => showChange(change, idOf, compared.includes(change)),
      }),
    };
  },
});

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { SECTIONS } from '@/components/settings/sections';
import { HOST } from '@/demo/plan';
import { db } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import type { Contract } from '@/lib/platform/operations/contract';
import { NAMED_RANGES } from '@/lib/platform/range';
import { operations } from '@/lib/root/operations';
import { ROOT } from '@/test/support/process';
import { hostSample } from './load';

export const SERVICE = 'checkout';
export const METRIC = 'process_memory_usage_bytes';
const RANGES = ['1h', '24h', '30d', '1y'] as const;
const PROMQL = `max by (job) (${METRIC})`;
/** The stream never ends, and a consent needs an agent that asks for it. */
const NOT_READS = ['/api/v1/stream', '/api/v1/auth/consent'];
/** Sections of settings are listed apart, and choosing a project needs several. */
const NOT_PAGES = /\.{3}|^choose/;
const REQUIRED: Record<string, string> = { query: PROMQL, promql: `${PROMQL} > 250e6`, q: 'check' };

/** What stands for a parameter, by the part of the path before it. */
export async function findSubjects(trace: {
  traceId: string;
  spanId: string;
}): Promise<Record<string, string>> {
  const [found] = await db().$client<
    [Record<'incidents' | 'checks' | 'rules' | 'errors' | 'deploys', string>]
  >`
    select
      (select id from incidents order by opened_at desc limit 1) as incidents,
      (select id from checks where name = ${SERVICE}) as checks,
      (select id from rules limit 1) as rules,
      (select id from error_groups order by visitors desc limit 1) as errors,
      (select id from changes where version is not null order by ts desc limit 1) as deploys`;
  const { containers, units } = hostSample();
  return {
    ...found,
    services: SERVICE,
    report: SERVICE,
    hosts: HOST,
    nodes: HOST,
    containers: containers?.[0]?.name ?? 'none',
    units: units?.[0]?.name ?? 'none',
    traces: trace.traceId,
    spans: trace.spanId,
    analytics: 'pages',
    label: '__name__',
  };
}

const fill = (path: string, subjects: Record<string, string>) =>
  path.replace(/([\w-]+)\/[{[]\w+[}\]]/g, (_, kind: string) => `${kind}/${subjects[kind] ?? 'unknown'}`);

function queriesOf({ path, query }: Contract): Record<string, string>[] {
  const keys = Object.keys(query?.shape ?? {});
  const given = Object.fromEntries(Object.entries(REQUIRED).filter(([key]) => keys.includes(key)));
  if (path.endsWith('/properties')) given.event = 'Purchase';
  if (path.endsWith('/series')) given['match[]'] = METRIC;
  if (keys.includes('range')) return RANGES.map((range) => ({ range, ...given }));
  if (!keys.includes('step')) return [given];
  return RANGES.map((range) => {
    const [end, length] = [Math.floor(Date.now() / SECOND), NAMED_RANGES[range] / SECOND];
    return { start: `${end - length}`, end: `${end}`, step: `${length / 240}`, ...given };
  });
}

/** An address for each reading operation, and for each range of those that take one. */
export const listApiReads = (subjects: Record<string, string>) =>
  operations
    .map(({ contract }) => contract)
    .filter(({ method, path }) => method === 'GET' && !NOT_READS.includes(path))
    .flatMap((contract) =>
      queriesOf(contract).map(
        (query) => `${fill(contract.path, subjects)}?${new URLSearchParams(query).toString()}`,
      ),
    )
    .concat(['30d', '1y'].map((range) => `/api/v1/analytics?range=${range}&device=Mobile&page=/`));

/** Each page of the panel, as it opens and with the longest range. */
export function listPages(subjects: Record<string, string>): string[] {
  const pages = readdirSync(join(ROOT, 'app/(panel)'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('page.tsx') && !NOT_PAGES.test(file))
    .map((file) => fill(`/${file}`.replace(/\/?page\.tsx$/, '') || '/', subjects));
  return [
    ...pages.flatMap((page) => [page, `${page}?range=1y`]),
    ...SECTIONS.map(({ slug }) => `/settings/${slug}`),
    '/status',
  ];
}

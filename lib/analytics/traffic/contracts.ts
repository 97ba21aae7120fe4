import { z } from 'zod';
import { line, queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { timeRange } from '@/lib/platform/range';
import { siteQuery } from '../fields';

/** Each list, and the query parameter that keeps only one of its rows. */
export const FILTER_OF = {
  pages: 'page',
  entryPages: 'entryPage',
  exitPages: 'exitPage',
  referrers: 'referrer',
  countries: 'country',
  devices: 'device',
  browsers: 'browser',
  operatingSystems: 'operatingSystem',
  utmSources: 'utmSource',
  utmMediums: 'utmMedium',
  utmCampaigns: 'utmCampaign',
  events: 'event',
} as const;
export type ListName = keyof typeof FILTER_OF;
export type FilterName = (typeof FILTER_OF)[ListName];
export type Filters = Partial<Record<FilterName, string>>;

/** The `referrer` filter for visits without an outside referrer. No host has a capital letter. */
export const DIRECT = 'Direct';

const listName = z.enum(Object.keys(FILTER_OF) as ListName[]);
const filter = line(2000).optional().describe("The `name` of a row of that dimension's list");
const filters = Object.fromEntries(Object.values(FILTER_OF).map((name) => [name, filter]));
const selection = siteQuery.extend(filters as Record<FilterName, typeof filter>);

const totals = z.object({
  visitors: z.number().nullable(),
  visits: z.number().nullable(),
  views: z.number().nullable(),
  bounce: z.number().nullable().describe('Percent of visits'),
  time: z.number().nullable().describe('Mean length of a visit in milliseconds'),
});
export type Totals = z.infer<typeof totals>;

const listRow = z.object({
  name: z.string(),
  visitors: z.number(),
  views: z.number().describe('For a custom event, how often it happened'),
  conversion: z.number().optional().describe('Of a custom event: percent of visitors who did it'),
});
export type ListRow = z.infer<typeof listRow>;

const list = z.object({
  rows: z.array(listRow),
  total: z.number().describe('How many rows match'),
  direct: listRow.optional().describe('Of `referrers`: the visits without an outside referrer, if any'),
});
export type List = z.infer<typeof list>;

const buckets = z.array(z.number().nullable());

const series = z.object({
  x: z.array(timestamp).describe("Each bucket's start, cut in the site's zone"),
  stepMs: z.number(),
  visitors: buckets,
  visits: buckets,
  views: buckets,
  bounce: buckets,
  time: buckets,
});
export type TrafficSeries = z.infer<typeof series>;

const sharedAddress = z.object({
  sharePercent: z.number(),
  forwarded: z.boolean().describe('Whether an untrusted peer named the visitors'),
  proxy: z.string().nullable().describe("That peer's address, when it is private"),
});
export type SharedAddress = z.infer<typeof sharedAddress>;

export const getAnalytics = defineContract({
  name: 'getAnalytics',
  summary: "A site's totals, their course and the top of each list",
  method: 'GET',
  path: '/api/v1/analytics',
  access: 'read',
  query: selection,
  output: z.object({
    site: z.string(),
    timezone: z.string(),
    range: timeRange,
    totals,
    previous: totals.nullable().describe('Null unless data covers the whole period before'),
    series,
    dimensions: z.record(listName, list),
    current: z.number().describe('Visitors of the last five minutes'),
    firstViewAt: timestamp.nullable(),
    sharedAddress: sharedAddress.nullable(),
  }),
  live: ['analytics', 'sites'],
});

export const getAnalyticsList = defineContract({
  name: 'getAnalyticsList',
  summary: 'One ranked list of a site',
  method: 'GET',
  path: '/api/v1/analytics/{list}',
  access: 'read',
  params: z.object({ list: listName }),
  query: selection.extend({
    search: z.string().trim().max(200).optional(),
    limit: queryInt(1, 1000).default(100),
  }),
  output: list,
  live: ['analytics'],
});

export const getEventProperties = defineContract({
  name: 'getEventProperties',
  summary: "The commonest values of each of a custom event's properties",
  method: 'GET',
  path: '/api/v1/analytics/events/properties',
  access: 'read',
  query: selection.extend({ event: line(2000) }),
  output: z.object({ properties: z.array(list.extend({ name: z.string() })) }),
  live: ['analytics'],
});

export const exportAnalytics = defineContract({
  name: 'exportAnalytics',
  summary: "A site's series, or every row of one list, as CSV",
  method: 'GET',
  path: '/api/v1/analytics.csv',
  access: 'read',
  query: selection.extend({ list: listName.optional() }),
  produces: 'text/csv',
});

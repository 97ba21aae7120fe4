import { z } from 'zod';
import { line, owningProject, queryInt, text, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { rangeQuery, timeRange } from '@/lib/platform/range';
import { parseAttributes } from './input';
import { SEVERITIES } from './line';

/** `unknown` stands for lines without a severity. */
export const LEVELS = ['unknown', ...SEVERITIES] as const;
export type LogLevel = (typeof LEVELS)[number];

const LEVEL = `(${LEVELS.join('|')}|warn)`;
const hexId = (digits: number) =>
  z
    .string()
    .trim()
    .toLowerCase()
    .regex(new RegExp(`^[0-9a-f]{${digits}}$`), `must be ${digits} hexadecimal digits`);

export const logFilter = z.object({
  search: text(1000).optional().describe('Words, "quoted phrases" and -words that must be absent'),
  severity: z
    .string()
    .trim()
    .toLowerCase()
    .regex(new RegExp(`^${LEVEL}(\\s*,\\s*${LEVEL})*$`), `must be some of ${LEVELS.join(', ')}`)
    .optional()
    .describe('One or more severities, separated by commas'),
  service: line(200).optional().describe("A service's name"),
  environment: line(200).optional().describe('Without it, every environment'),
  attributes: text(4000)
    .refine((given) => parseAttributes(given) !== null, 'must be pairs such as user.id=42 http.route="/a b"')
    .optional()
    .describe('Pairs of the line or its resource, such as user.id=42 http.route="/a b"'),
  traceId: hexId(32).optional(),
  spanId: hexId(16).optional(),
  pattern: line(64).optional().describe("A pattern's id"),
});
export type LogFilter = z.infer<typeof logFilter>;

const severity = z.enum(SEVERITIES).nullable();
const attributes = z.record(z.string(), z.unknown());

const logEntry = z.object({
  project: owningProject,
  id: z.string(),
  ts: timestamp,
  service: z.string(),
  severity,
  body: z.string(),
  patternId: z.string(),
  traceId: z.string().nullable(),
  spanId: z.string().nullable(),
  attributes,
  resource: attributes,
});
export type LogEntry = z.infer<typeof logEntry>;

const page = {
  limit: queryInt(1, 1000).optional().describe('100 by default'),
  maxBodyLength: queryInt(1, 1_000_000).optional().describe('Longer bodies are cut, and end in …'),
};

export const searchLogs = defineContract({
  name: 'searchLogs',
  summary: 'Log lines, newest first. The range is the last hour by default, or all that is kept for a trace',
  method: 'GET',
  path: '/api/v1/logs',
  access: 'read',
  query: z.object({
    ...rangeQuery.shape,
    ...logFilter.shape,
    ...page,
    cursor: line(200).optional().describe('`nextCursor` of the page before'),
  }),
  output: z.object({
    range: timeRange,
    entries: z.array(logEntry),
    nextCursor: z
      .string()
      .nullable()
      .describe('Null at the end. A page before the end may be short or empty'),
    searchedTo: timestamp.describe('Every match newer than this has been given'),
  }),
});

export const tailLogs = defineContract({
  name: 'tailLogs',
  summary: 'Log lines that arrived since a cursor, whatever their time. Without a cursor, only a cursor',
  method: 'GET',
  path: '/api/v1/logs/tail',
  access: 'read',
  query: z.object({ ...logFilter.shape, ...page, cursor: line(8000).optional() }),
  output: z.object({
    entries: z.array(logEntry).describe('Newest first'),
    cursor: z.string(),
    skipped: z.boolean().describe('More arrived than one answer holds, and the earlier ones are left out'),
  }),
});

const counted = {
  range: timeRange.describe('As asked, widened to whole steps'),
  stepMs: z.number(),
  total: z.number(),
  estimated: z.boolean().describe('The counts are scaled up from a sample of the lines'),
};
const counts = z.array(z.number()).describe('One for each step from `range.from`');

export const getLogHistogram = defineContract({
  name: 'getLogHistogram',
  summary: 'How many log lines match over time, by severity',
  method: 'GET',
  path: '/api/v1/logs/histogram',
  access: 'read',
  query: z.object({ ...rangeQuery.shape, ...logFilter.shape }),
  output: z.object({
    ...counted,
    series: z
      .array(z.object({ severity: z.enum(LEVELS), total: z.number(), counts }))
      .describe('The severities that have lines, least severe first'),
  }),
});

const logPattern = z.object({
  project: owningProject,
  id: z.string(),
  service: z.string(),
  severity: severity.describe('The highest among the counted lines'),
  template: z.string(),
  sample: z.string().describe('The start of the first line'),
  count: z.number(),
  counts,
  firstSeen: timestamp.describe('Whatever the range'),
  lastSeen: timestamp.describe('Whatever the range'),
  serviceFirstSeen: timestamp.describe("The service's first line of any pattern"),
});
export type LogPattern = z.infer<typeof logPattern>;

export const listLogPatterns = defineContract({
  name: 'listLogPatterns',
  summary: "Each service's patterns among the matching log lines",
  method: 'GET',
  path: '/api/v1/logs/patterns',
  access: 'read',
  query: z.object({
    ...rangeQuery.shape,
    ...logFilter.shape,
    sort: z.enum(['count', 'newest']).optional().describe('Most lines first, or latest first seen'),
    limit: page.limit,
  }),
  output: z.object({
    ...counted,
    patternCount: z.number().describe('Before `limit`'),
    patterns: z.array(logPattern),
  }),
});

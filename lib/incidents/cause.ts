import { z } from 'zod';
import { timestamp } from '@/lib/platform/fields';
import { timeRange } from '@/lib/platform/range';

const CAUSE_KINDS = [
  'deploy',
  'change',
  'errors',
  'latency',
  'network',
  'unreachable',
  'slow_query',
  'cpu',
  'memory',
  'gc',
  'restarts',
  'disk',
  'host',
  'behaviour',
  'traffic',
  'dns',
  'certificate',
  'check',
  'heartbeat',
] as const;
export type CauseKind = (typeof CAUSE_KINDS)[number];

const evidence = z.object({
  text: z.string().describe('One sentence with its figures. What stands in backticks came from telemetry'),
  link: z
    .object({ label: z.string(), path: z.string() })
    .nullable()
    .describe("The panel's page that shows it"),
  sparkline: z.array(z.number().nullable()).nullable().describe('At most 30 points, over `examined`'),
});
export type Evidence = z.infer<typeof evidence>;

const cause = z.object({
  serviceId: z.string().nullable(),
  service: z.string().nullable(),
  host: z.string().nullable(),
  kind: z.enum(CAUSE_KINDS),
  score: z.number().describe('From 0 to 1'),
  title: z.string().describe('What is wrong, in one short sentence'),
  evidence: z.array(evidence).describe('Strongest first'),
});
export type Cause = z.infer<typeof cause>;

const propagation = z.object({
  nodes: z.array(
    z.object({
      serviceId: z.string(),
      service: z.string(),
      role: z.enum(['culprit', 'affected', 'normal']),
      note: z.string().describe('Such as "22% errors"'),
    }),
  ),
  edges: z.array(z.object({ fromId: z.string(), toId: z.string(), affected: z.boolean() })),
});

export const diagnosis = z.object({
  madeAt: timestamp,
  examined: timeRange.describe('The baseline and the trouble together'),
  symptom: z.object({ text: z.string(), began: timestamp }).nullable().describe('Null when nothing is wrong'),
  confidence: z.enum(['strong', 'moderate', 'thin', 'none']),
  signals: z.number().describe('How many were examined'),
  rootCause: z.string().nullable().describe('The first cause in a sentence; null when none is claimed'),
  causes: z.array(cause).describe('Best first, and empty when nothing is wrong'),
  ruledOut: z.array(z.string()),
  blindSpots: z.array(z.string()).describe('What kogut could not examine, and what to connect for it'),
  fixes: z.array(z.string()).describe('What to do now, most useful first'),
  propagation,
  explanation: z.string().describe('Written without any model'),
  prose: z
    .object({ text: z.string(), model: z.string() })
    .nullable()
    .describe('The same findings as reworded by the model of `[ai]`'),
});
export type Diagnosis = z.infer<typeof diagnosis>;

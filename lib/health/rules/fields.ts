import { z } from 'zod';
import { DAY, HOUR, SECOND } from '@/lib/platform/duration';
import { duration, line, word } from '@/lib/platform/fields';
import { promqlText } from '@/lib/promql/contracts';
import { serviceName } from '@/lib/services/contracts';

export const LONGEST_FOR_MS = 7 * DAY;
export const EVERY_MS = { least: SECOND, most: HOUR };

export const ruleFields = z.strictObject({
  name: line(150).meta({ description: 'What is wrong when it fires.', placeholder: 'queue is backing up' }),
  promql: promqlText.meta({ title: 'Query', description: 'Each series that it returns is a breach.' }),
  forMs: duration(0, LONGEST_FOR_MS)
    .default(0)
    .meta({ title: 'For', description: 'How long a breach lasts before it fires.', prominent: true }),
  severity: word(['warning', 'critical'])
    .default('warning')
    .meta({ description: 'Critical counts as an outage of the service.', prominent: true }),
  service: serviceName
    .nullish()
    .meta({ description: 'By default, the one in a series’ service or job label.', prominent: true }),
  summary: line(500).nullish().meta({
    description: 'Leads the evidence.',
    placeholder: '{{ $value }} jobs wait in {{ $labels.queue }}',
  }),
  everyMs: duration(EVERY_MS.least, EVERY_MS.most)
    .nullish()
    .meta({ title: 'Evaluate every', description: 'By default 2 s to 30 s, to suit the wait.' }),
  paused: z.boolean().default(false),
});
export type RuleFields = z.infer<typeof ruleFields>;

/** A rule that is willing to wait long is in no hurry to be evaluated. */
export function intervalOf({ forMs, everyMs }: Pick<RuleFields, 'forMs' | 'everyMs'>): number {
  if (everyMs) return everyMs;
  if (forMs === 0) return 5 * SECOND;
  return Math.min(Math.max(Math.floor(forMs / (10 * SECOND)), 2), 30) * SECOND;
}

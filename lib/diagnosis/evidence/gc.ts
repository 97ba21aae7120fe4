import { percent } from '@/lib/health/inspections/wording';
import { strongestOf } from '../machine/finding';
import { examineResources } from '../machine/service-looks';
import { findClimb } from '../statistics/excursion';

/** Percent of the time. */
const LEAST_RISE = 5;

export const examineGc = examineResources(
  'garbage collection',
  ['collecting'],
  ({ name, lines, span, who }) =>
    strongestOf(
      lines.collecting,
      (points) => findClimb(points, span, LEAST_RISE, 1),
      ({ usual, level }, instance) => ({
        kind: 'gc',
        title: `${name} spends its time collecting garbage`,
        text: `${who(instance)} collects garbage ${percent(level)} of the time, up from ${percent(usual)}.`,
        fix: `Give ${name} a larger heap, and find what allocates or holds so much.`,
      }),
    ),
);

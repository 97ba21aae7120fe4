import { useMemo, type ComponentProps } from 'react';
import type { Lane } from '@/components/charts/lane';
import { Lanes } from '@/components/charts/lanes';
import { Card } from '@/components/ui/card';
import type { CheckDetail } from './detail';

const sixDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 6 });
const format = (value: number | null) => (value === null ? '–' : sixDigits.format(value));

type Marks = Pick<ComponentProps<typeof Lanes>, 'incidents' | 'maintenance' | 'marks'>;

/** The number that a command printed. */
export function ValueChart({ detail: { check, range, series }, ...marks }: { detail: CheckDetail } & Marks) {
  const buckets = useMemo(() => ({ range, x: series.x, stepMs: series.stepMs }), [range, series]);
  const lanes = useMemo(
    (): Lane[] => [
      {
        label: 'Latest',
        total: check.lastValue,
        format,
        leastCeiling: 1,
        tall: true,
        series: [{ values: series.value, shape: 'line', color: 'series' }],
      },
    ],
    [check.lastValue, series],
  );
  return (
    <Card title="The number it printed">
      <Lanes buckets={buckets} lanes={lanes} whyEmpty="No run printed a number" {...marks} />
    </Card>
  );
}

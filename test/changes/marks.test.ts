import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arrangeMarks, LABEL_WIDTHS } from '@/components/charts/marks';

test('however many marks there are, each is counted once and no labels overlap', () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 0, max: 1000 }), { maxLength: 500, size: 'max' }),
    fc.constantFrom(...Object.values(LABEL_WIDTHS)),
    (times, width) => {
      const { lines, labels } = arrangeMarks(
        { from: 0, to: 1000 },
        times.map((at) => ({ at, label: 'x' })),
        width,
      );
      expect(lines.length).toBeLessThanOrEqual(101);
      expect(labels.reduce((sum, { more }) => sum + more + 1, 0)).toBe(times.length);
      for (const [nth, { percent }] of labels.slice(1).entries())
        expect(labels[nth].percent - percent).toBeGreaterThanOrEqual(width);
    },
  );
  fc.assert(property, { seed: 4 });
});

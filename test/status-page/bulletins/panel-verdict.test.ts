import { expect, test } from 'vitest';
import { verdictOf } from '@/components/status-page/verdict';

const working = [{ state: 'operational' }];
const incident = (fields) => ({ impact: 'outage', resolvedAt: null, services: [], ...fields });

test.each([
  ['Your public services show as operational', working, [incident({ resolvedAt: 1 })]],
  ['The status page shows an outage', working, [incident()]],
  ['The status page shows degraded performance', [], [incident({ impact: 'degraded' })]],
  ['The status page still shows an open incident', working, [incident({ services: [{ name: 'Shop' }] })]],
  ['No service of this project is public yet', [], []],
])('the panel says: %s', (verdict, services, incidents) => {
  expect(verdictOf(services, incidents)).toBe(verdict);
});

import { expect, test } from 'vitest';
import { isolated, runInspections } from '@/lib/health/inspections/inspection';

test('an inspection whose source or code fails leaves the others standing', async () => {
  const lost = await isolated('logs', Promise.reject(new Error('lost')));
  const of = (name, examine) => ({ name, title: name, needs: '', examine, charts: () => [] });
  const reports = runInspections(
    [
      of('unread', lost),
      of('faulty', () => JSON.parse('')),
      of('sound', () => [{ title: '', status: 'warning', verdict: 'Hot.' }]),
    ],
    {},
  );
  expect(reports).toMatchObject([
    { name: 'sound', status: 'warning', verdict: 'Hot.' },
    { name: 'unread', status: 'unknown', verdict: expect.stringContaining('could not run') },
    { name: 'faulty', status: 'unknown' },
  ]);
});

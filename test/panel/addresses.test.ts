import { expect, test } from 'vitest';
import { listOf, rangeOf } from '@/components/data/page-query';
import { API_PATH } from '@/lib/root/api';
import { config } from '@/proxy';

test('a range in the address is kept, and one that the API would refuse is not', () => {
  expect(rangeOf({ from: '1000', to: '9000', other: 'x' })).toEqual({ from: 1000, to: 9000 });
  for (const broken of [
    {},
    { range: '2h' },
    { from: '5' },
    { from: '9', to: '5' },
    { range: ['1h', '7d'] },
  ]) {
    expect(rangeOf(broken)).toEqual({ range: '24h' });
  }
});

test('each broken list parameter is dropped on its own', () => {
  expect(listOf({ search: ' api ', status: 'broken', page: '3' })).toEqual({
    search: 'api',
    limit: 50,
    offset: 100,
  });
  expect(listOf({ search: '\0', status: 'down', page: '-1' })).toEqual({
    status: 'down',
    limit: 50,
    offset: 0,
  });
});

test('the proxy sees every page, and nothing that is for programs', () => {
  const matcher = new RegExp(`^${config.matcher[0]}$`);
  const forPrograms = /\((.+?)\)/.exec(API_PATH.source)[1].replaceAll('\\', '').split('|');
  const skipped = forPrograms.flatMap((name) => [`/${name}`, `/${name}/x`]);
  expect(skipped.filter((path) => matcher.test(path))).toEqual([]);
  expect(
    ['/', '/explore', '/services/api', '/auth/x', '/assets/x', '/statuses'].filter(
      (path) => !matcher.test(path),
    ),
  ).toEqual([]);
});

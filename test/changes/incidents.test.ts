import { expect, test } from 'vitest';
import { pageOfChanges } from '@/lib/changes/list';
import { markChange, markDeploy } from '@/lib/changes/mark';
import { findNearbyChanges } from '@/lib/changes/near-incident';
import { pruneChanges } from '@/lib/changes/prune';
import { withChanges } from '@/lib/incidents/nearby-changes';
import { MINUTE } from '@/lib/platform/duration';
import { clear, declare, down, START, useStory } from '../incidents/story';

const story = useStory();
const OPENED = 'opened: checkout is down';
const at = (minutes) => START + minutes * MINUTE;
const deploy = (service, version, minutes, more) =>
  markDeploy('default', { service, version, ts: at(minutes), ...more });
const listed = async () => (await pageOfChanges(['default'], { limit: 50, offset: 0 })).changes;

test("the alert names the service's own deploy before a later change elsewhere", async () => {
  await deploy('checkout', '4f2a91c', -2);
  await markChange('default', { title: 'New DNS', ts: at(-1) });
  await down();
  const [{ text }] = await story.hears([OPENED]);
  expect(text).toContain('Connection refused\nBegan 2 min after deploy 4f2a91c\n');
});

test('the alert names no old or unrelated deploy', async () => {
  await deploy('checkout', 'old', -31);
  await deploy('blog', 'unrelated', -1);
  await down();
  expect((await story.hears([OPENED]))[0].text).not.toContain('after');
});

test('a timeline has the changes that could bear on it, also those reported late', async () => {
  await down();
  await story.hears([OPENED]);
  story.skip('10m');
  await clear();
  await story.hears(['resolved: Resolved: checkout is down']);
  story.skip('10m');

  await declare({ checkout: ['api'], api: ['db'], shop: ['checkout'] });
  await deploy('checkout', 'too early', -31);
  await deploy('db', '17', -5, { by: 'ci', url: 'https://ci.test/17' });
  await deploy('shop', 'a dependent', -4);
  await markChange('default', { title: 'Another host', host: 'box', ts: at(-3) });
  await markChange('default', { title: 'New DNS', ts: at(-2) });
  await deploy('checkout', 'fix', 9);
  await deploy('checkout', 'too late', 11);

  const { timeline } = await withChanges(await story.latest(), findNearbyChanges);
  expect(timeline.slice(0, 5)).toMatchObject([
    {
      kind: 'deploy',
      title: 'Deploy 17 of db',
      detail: '5 min before the incident',
      by: 'ci',
      url: 'https://ci.test/17',
    },
    { kind: 'change', title: 'New DNS' },
    { kind: 'opened' },
    { kind: 'notified' },
    { title: 'Deploy fix' },
  ]);
  expect(timeline.filter(({ kind }) => kind === 'deploy')).toHaveLength(2);
  expect(
    (await listed()).flatMap(({ title, incident }) => (incident ? [[title, incident.afterMs]] : [])),
  ).toEqual([
    ['New DNS', 2 * MINUTE],
    ['Deploy 17', 5 * MINUTE],
  ]);
});

test('changes are kept for 400 days', async () => {
  await deploy('checkout', 'older', -1);
  await deploy('checkout', 'newer', 0);
  story.skip('400d');
  await pruneChanges();
  expect(await listed()).toMatchObject([{ version: 'newer' }]);
});

test('a deploy finds its service in any letter case', async () => {
  await deploy('checkout', '1', -2);
  await deploy('Checkout', '2', -1);
  expect(await listed()).toMatchObject([{ service: 'checkout' }, { service: 'checkout' }]);
});

test("a title has only the start of a Vercel deployment's id", async () => {
  const version = 'dpl_89qyp1cskzkLrVicDaZoDbjyHuDJ';
  await deploy('checkout', version, -1);
  expect(await listed()).toMatchObject([{ title: 'Deploy dpl_89qyp1csk', version }]);
});

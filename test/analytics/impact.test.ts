import { describe, expect, test } from 'vitest';
import { refreshImpact } from '@/lib/analytics/impact/record';
import { recordDueImpacts, startImpacts } from '@/lib/analytics/impact/start';
import { sites } from '@/lib/analytics/sites/schema';
import { hitsPart } from '@/lib/analytics/traffic/append';
import { rollUpTraffic } from '@/lib/analytics/traffic/roll-up';
import { readOverview } from '@/lib/overview/read-overview';
import { readService } from '@/lib/overview/read-service';
import { readIncidentVisitors } from '@/lib/overview/read-visitors';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { HOUR } from '@/lib/platform/duration';
import { write } from '@/lib/platform/storage/writer';
import { ensureServices } from '@/lib/services/ensure';
import { requireService } from '@/lib/services/find';
import { clear, declare, down, fail, useStory } from '../incidents/story';

const story = useStory();
const UNKNOWN = Object.fromEntries(
  'event referrer country device browser operatingSystem utmSource utmMedium utmCampaign'
    .split(' ')
    .map((name) => [name, null]),
);

async function addSite(service, timezone = 'UTC') {
  const serviceId = (await ensureServices(db(), 'default', [service], 'panel')).get(service);
  const row = { projectId: 'default', domain: `${service}.test`, serviceId, timezone };
  const [site] = await db()
    .insert(sites)
    .values({ ...row, source: 'panel', createdAt: now() })
    .returning();
  return site;
}

/** One view by each of `count` visitors, numbered from `first`. */
function visit(site, count, first = 1) {
  const day = Math.floor(now() / (24 * HOUR)) * 1000;
  const hit = { ...UNKNOWN, siteId: site.id, ts: now(), path: '/' };
  return write(
    Array.from({ length: count }, (_, n) => hitsPart(site, { ...hit, visitor: day + first + n })).flat(),
  );
}

const traffic = async () => (await story.latest()).impact?.traffic;
const lastHour = () => ({ from: now() - HOUR, to: now() + 1 });

/** Ten minutes of outage, with that many visitors in the middle. Returns the message about its end. */
async function outage(site, visitors) {
  await down();
  await story.hears(['opened: checkout is down']);
  story.skip('5m');
  await visit(site, visitors);
  story.skip('5m');
  await recordDueImpacts();
  await clear();
  const [ending] = await story.hears(['resolved: Resolved: checkout is down']);
  await recordDueImpacts();
  return ending;
}

describe('the impact of an incident', () => {
  test('counts who was there as it broke and who came, follows reads, and is final at its end', async () => {
    const [site, other] = [await addSite('checkout'), await addSite('blog')];
    await visit(site, 9, 100);
    story.skip('10m');
    await visit(site, 3);
    story.skip('1m');
    await down();
    await story.hears(['opened: checkout is down']);
    story.skip('1m');
    await Promise.all([visit(site, 4, 3), visit(site, 1, 3), visit(other, 7)]);
    const worker = await startImpacts();
    await expect.poll(traffic).toEqual({
      sites: ['checkout.test'],
      present: 3,
      visitors: 4,
      views: 5,
      affected: 6,
      usual: null,
      changePercent: null,
      until: now(),
    });
    await worker.stop();

    story.skip('2s');
    await visit(site, 1, 50);
    const { id } = await story.latest();
    await refreshImpact(['default'], id);
    const [reminder] = await story.after('1h', ['reminder: Still open: checkout is down']);
    expect(reminder.text).toContain('\nImpact: 7 visitors on checkout.test\n');
    expect(reminder.incident.impact.traffic.affected).toBe(7);

    await clear();
    await story.hears(['resolved: Resolved: checkout is down']);
    const until = now();
    story.skip('1m');
    await visit(site, 20, 200);
    await recordDueImpacts();
    expect(await traffic()).toMatchObject({ affected: 7, until });
    await db().delete(sites);
    await Promise.all([recordDueImpacts(), refreshImpact(['default'], id)]);
    expect(await traffic()).toMatchObject({ affected: 7, until });
  });

  test('compares with the same local time across a change of clocks, and passes over outages', async () => {
    // New York's clocks go forward on 14 March.
    story.skip('9d1h');
    const site = await addSite('checkout', 'America/New_York');
    await visit(site, 1);
    story.skip('23h');
    await outage(site, 1);
    story.skip('23h55m');
    for (const [visitors, next] of [
      [40, '1d'],
      [90, '23h'],
      [50, '23h55m'],
    ]) {
      await visit(site, visitors);
      story.skip(next);
      await rollUpTraffic();
    }
    const { text } = await outage(site, 10);
    expect(await traffic()).toMatchObject({ usual: { visitors: 50, views: 50 }, changePercent: -80 });
    expect(text).toContain(
      'Impact: 10 visitors on checkout.test; traffic 80% below usual (about 40 missing)',
    );
    const { visitors, usual } = await readIncidentVisitors(
      ['default'],
      (await story.latest()).id,
      lastHour(),
    );
    expect(usual[visitors.indexOf(10)]).toBe(50);
  });

  test('reaches the sites of services that it explains, and is null without a site', async () => {
    await declare({ web: ['db'] });
    await fail('db');
    await story.hears(['opened: db is down']);
    const site = await addSite('web');
    await recordDueImpacts();
    expect((await story.latest()).impact).toBeNull();
    await fail('web');
    await story.hears([]);
    await visit(site, 2);
    await recordDueImpacts();
    expect(await story.latest()).toMatchObject({
      service: 'db',
      impact: { traffic: { sites: ['web.test'], affected: 2 } },
    });
    await db().delete(sites);
    story.skip('5s');
    await recordDueImpacts();
    expect((await story.latest()).impact).toBeNull();
  });
});

test("visitors share the time axis of the overview and of their service's page", async () => {
  expect((await readOverview(['default'], lastHour())).visitors).toBeNull();
  const [shop, blog] = [await addSite('shop'), await addSite('blog')];
  await Promise.all([visit(shop, 3), visit(blog, 2, 10)]);
  story.skip('10m');
  await visit(shop, 1);
  const { visitors, stats } = await readOverview(['default'], lastHour());
  expect(visitors).toMatchObject({ sites: ['shop.test', 'blog.test'], x: stats.x, total: 5 });
  expect(visitors.visitors.filter(Boolean)).toEqual([5, 1]);
  const service = await readService(
    await requireService(db(), ['default'], 'blog'),
    { offset: 0 },
    lastHour(),
  );
  expect(service.visitors).toMatchObject({ sites: ['blog.test'], total: 2 });
});

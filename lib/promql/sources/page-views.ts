import { liveIn } from '@/lib/analytics/sites/find';
import { sites, type Site } from '@/lib/analytics/sites/schema';
import { countViewsUpTo } from '@/lib/analytics/traffic/count-views';
import { readFirstHit } from '@/lib/analytics/traffic/read/source';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { floorTo } from '@/lib/platform/storage/align';
import { matchesLabels } from '@/lib/series/matcher';
import type { ReadBudget } from '../budget';
import type { StoredSeries } from '../source';
import { allowsName, NOTHING, type Provider } from './provider';
import { sampleTimes } from './sample-times';

const NAME = 'kogut_page_views_total';
const DESCRIPTION = { type: 'counter', unit: '', help: 'Page views of a site' };

const labelsOf = (site: Site) => ({ __name__: NAME, site: site.domain });

async function readSite(site: Site, range: TimeRange, budget: ReadBudget): Promise<StoredSeries[]> {
  // Zeros before the first view let a rate see that view.
  const start = floorTo((await readFirstHit(db(), site)) ?? now(), DAY) - DAY;
  const times = sampleTimes({ from: Math.max(range.from, start), to: range.to }, budget);
  if (times.length === 0) return [];
  return [{ labels: labelsOf(site), times, values: await countViewsUpTo(site.id, times, budget.signal) }];
}

export const pageViews: Provider = {
  async find(projectId, { matchers, range }, budget) {
    if (!allowsName(matchers, NAME)) return NOTHING;
    const all = await db()
      .select()
      .from(sites)
      .where(liveIn([projectId]));
    const found = all.filter((site) => matchesLabels(matchers, labelsOf(site)));
    return {
      series: found.map((site) => ({ labels: labelsOf(site) })),
      async read() {
        const series: StoredSeries[] = [];
        for (const site of found) {
          series.push(...(await readSite(site, range, budget)));
          await budget.pause();
        }
        return series;
      },
    };
  },
  describe: () => Promise.resolve([[NAME, DESCRIPTION]]),
};

import { errorParts } from '@/lib/analytics/errors/append';
import { errorQueue } from '@/lib/analytics/errors/fold';
import { readErrorReport, type ErrorReport } from '@/lib/analytics/errors/report';
import { sites } from '@/lib/analytics/sites/schema';
import { hitsPart } from '@/lib/analytics/traffic/append';
import { rollUpTraffic } from '@/lib/analytics/traffic/roll-up';
import { vitalsParts } from '@/lib/analytics/vitals/append';
import { foldVitals } from '@/lib/analytics/vitals/fold';
import { db } from '@/lib/platform/database/client';
import { DAY } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { floorTo } from '@/lib/platform/storage/align';
import { write } from '@/lib/platform/storage/writer';
import { reportsAfter, shopHitsOf } from '../shop/audience';
import { outagesBefore } from './past';
import { randomFrom } from './random';

export async function generateVisitors({ from, to }: TimeRange, times = 1): Promise<void> {
  const site = (await db().select().from(sites))[0]!;
  const random = randomFrom(1);
  const outages = outagesBefore(to).filter(({ service }) => service === 'storefront');
  const isOpen = (ts: number) => ts < to && !outages.some((outage) => ts >= outage.from && ts < outage.to);
  for (let day = floorTo(from, DAY); day < to; day += DAY) {
    const hits = shopHitsOf(site.id, day, times).filter(({ ts }) => isOpen(ts));
    await write(
      hits.flatMap((hit) => {
        const { vitals, error } = reportsAfter(hit, random);
        return [
          ...hitsPart(site, hit),
          ...(vitals ? vitalsParts(hit, vitals) : []),
          ...(error ? errorParts(hit, readErrorReport(error) as ErrorReport) : []),
        ];
      }),
    );
  }
  await Promise.all([rollUpTraffic(), foldVitals(), errorQueue.drain()]);
}

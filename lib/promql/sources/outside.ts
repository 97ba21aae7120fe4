import { labelNames, labelValues, metricNames } from '@/lib/series/catalog';
import { findSeries } from '@/lib/series/find';
import { readMetadata } from '@/lib/series/metadata';
import { readPacked } from '@/lib/series/read';
import { createUnpacker, sizeOf } from '@/lib/series/unpack';
import { SERIES_COST, type Provider } from './provider';
import { readStored } from './read-stored';

const shelf = 'metricsMs';

/** What was sent to kogut. */
export const outside: Provider = {
  async find(projectId, { matchers, range }, budget) {
    const found = await findSeries([projectId], shelf, matchers, range);
    budget.hold(found.length * SERIES_COST);
    await budget.pause();
    return {
      series: found.map(({ id, labels }) => ({ labels, stored: { shelf, ids: [id] } })),
      async read() {
        const ids = found.map(({ id }) => id);
        const stored = await readStored(readPacked, shelf, ids, range, budget);
        const unpack = createUnpacker(range);
        function* unpackInTurn() {
          for (const { id, labels } of found) {
            const packed = stored.get(id);
            if (!packed) continue;
            const { times, values } = unpack(packed);
            budget.hold(Math.max(0, times.length - sizeOf(packed)));
            if (times.length > 0) yield { labels, times, values };
          }
        }
        return unpackInTurn();
      },
    };
  },
  describe: async (projectId) => (await readMetadata([projectId])).map((entry) => [entry.name, entry]),
  labelNames: (projectId, { matchers, range }) => labelNames([projectId], [matchers], range),
  labelValues: (projectId, { matchers, range }, name) => labelValues([projectId], [matchers], range, name),
  countSeries: (projectId, range) => metricNames([projectId], range),
};

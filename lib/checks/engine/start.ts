import { subscribe } from '@/lib/platform/live/events';
import type { Running } from '@/lib/platform/running';
import { DEFINITIONS } from '../announce';
import { OwnNetwork } from './own-network';
import { Results } from './results';
import { Roster } from './roster';
import { Seats } from './seats';
import { startSharing } from './sharing';
import { Timetable } from './timetable';

/** Tries in flight at which a quick target, and a slow one, has to wait. */
const SEATS = { quick: 4000, slow: 3000 };

/** Runs this worker's share of the checks. */
export async function startChecks(workerId: string): Promise<Running> {
  const timetable = new Timetable();
  const results = new Results(workerId, (ids) => roster.reload(ids));
  const network = new OwnNetwork(() => roster.running.values());
  const roster: Roster = new Roster({ timetable, seats: new Seats(SEATS), network, results });

  const definitions = await subscribe(DEFINITIONS, ({ keys }) => roster.reload(keys));
  const sharing = await startSharing(workerId, {
    hold: (shards) => roster.hold(shards),
    settle: () => results.settle(),
    onRenewed: () => results.onRenewed(),
    onLost() {
      roster.hold([]);
      results.onLost();
    },
  });

  return {
    async stop() {
      try {
        await sharing.stop();
      } finally {
        await Promise.all([definitions.stop(), roster.stop(), results.stop()]);
        timetable.clear();
      }
    },
  };
}

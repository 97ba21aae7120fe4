import { RECHECK_TOPIC } from '@/lib/incidents/alerts';
import { subscribe } from '@/lib/platform/live/events';
import type { Running } from '@/lib/platform/running';
import { DEFINITIONS } from '../announce';
import { startReportingDoubts } from './doubts';
import { OwnNetwork } from './own-network';
import { Results } from './results';
import { Roster } from './roster';
import { Seats } from './seats';
import { startSharing } from './sharing';
import { Timetable } from './timetable';

/** Tries in flight at which a quick target, and a slow one, has to wait. */
const SEATS = { quick: 4000, slow: 3000 };

export interface Engine extends Running {
  /** `waiting` without a lease or a share; `stuck` when it has both, yet does not run checks or store results. */
  condition(): 'running' | 'waiting' | 'stuck';
}

/** Runs this worker's share of the checks. */
export async function startChecks(workerId: string): Promise<Engine> {
  const timetable = new Timetable();
  const results = new Results(workerId, (ids) => roster.reload(ids));
  const network = new OwnNetwork(() => roster.running.values());
  const roster: Roster = new Roster({ timetable, seats: new Seats(SEATS), network, results });

  const definitions = await subscribe(DEFINITIONS, ({ keys }) => roster.reload(keys));
  const doubts = startReportingDoubts(() => roster.running.values());
  const rechecks = await subscribe(RECHECK_TOPIC, ({ keys }) => {
    roster.hasten(keys);
    doubts.noteRecheck();
  });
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
    condition() {
      if (!results.isLeased() || roster.isEmptyHanded) return 'waiting';
      return results.isStuck() || roster.isStuck() ? 'stuck' : 'running';
    },
    async stop() {
      try {
        await sharing.stop();
      } finally {
        await Promise.all([
          definitions.stop(),
          rechecks.stop(),
          doubts.stop(),
          roster.stop(),
          results.stop(),
        ]);
        timetable.clear();
      }
    },
  };
}

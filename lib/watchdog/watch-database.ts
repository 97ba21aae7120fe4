import { hostname } from 'node:os';
import { channels } from '@/lib/notify/schema';
import { CHANNELS_TOPIC, inputOf, inUse } from '@/lib/notify/stored';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { describeDuration, MINUTE, SECOND } from '@/lib/platform/duration';
import { errorCode } from '@/lib/platform/errors';
import { subscribe } from '@/lib/platform/live/events';
import { log } from '@/lib/platform/log';
import type { Running } from '@/lib/platform/running';
import { linkBase } from '@/lib/platform/server-settings';
import { runningWorkerIds } from '@/lib/platform/workers/presence';
import { Alarm } from './alarm';

const TIMINGS = {
  lookMs: 5 * SECOND,
  /** How long each worker leaves the word to the one before it, which may have gone with the database. */
  turnMs: 5 * MINUTE,
  firstRetryMs: 2 * SECOND,
};
// Counted rather than timed, so that a process that was frozen does not blame the database.
const MISSES_BEFORE_ALARM = 3;
const LOOKS_PER_COPY = 60;
const SILENT = 'it does not answer';

/** Says `kogut.unhealthy` while this worker cannot use the database, from a copy of the channels. */
export async function watchDatabase(workerId: string, timings = TIMINGS): Promise<Running> {
  const alarm = new Alarm('database', timings.firstRetryMs);
  let link = '';
  let looksUntilCopy = 0;
  let rank = 0;
  let misses = 0;
  let reason = SILENT;
  let answeredAt = now();
  let isRaised = false;

  async function copyChannels() {
    looksUntilCopy = LOOKS_PER_COPY;
    try {
      alarm.setChannels((await db().select().from(channels).where(inUse)).map(inputOf));
    } catch {
      // The last copy stays, and the look that follows finds out what is wrong.
      looksUntilCopy = 0;
    }
  }

  function onAnswer() {
    if (isRaised) {
      const away = describeDuration(now() - answeredAt);
      const lines = [`It was away for ${away}. The results that were held are being stored.`];
      alarm.clear({ title: 'kogut has its database again', lines, link });
    }
    isRaised = false;
    misses = 0;
    reason = SILENT;
    answeredAt = now();
  }

  function raise() {
    isRaised = true;
    log.error({ reason }, 'the database is unreachable; telling the channels');
    const lines = [
      `The worker on ${hostname()} lost it ${describeDuration(now() - answeredAt)} ago: ${reason}.`,
      'Checks go on and their results are held, but no incident is sent until it is back.',
    ];
    alarm.raise({ title: 'kogut cannot reach its database', lines, link });
  }

  async function look() {
    try {
      // A worker is listed only while its writes arrive, so a full disk counts too.
      const place = (await runningWorkerIds()).indexOf(workerId);
      if (place < 0) return void (reason = 'it takes no writes');
      rank = place;
      onAnswer();
      if (--looksUntilCopy > 0) return;
      await copyChannels();
      link = await linkBase();
    } catch (error) {
      reason = `queries fail with ${errorCode(error) ?? 'an unknown error'}`;
    }
  }

  const subscription = await subscribe(CHANNELS_TOPIC, () => void copyChannels());
  await look();
  // Looks may overlap, since one that hangs is exactly what is looked for.
  const timer = setInterval(() => {
    if (!isRaised && misses >= MISSES_BEFORE_ALARM + (rank * timings.turnMs) / timings.lookMs) raise();
    misses++;
    void look();
  }, timings.lookMs);

  return {
    async stop() {
      clearInterval(timer);
      await subscription.stop();
      alarm.stop();
    },
  };
}

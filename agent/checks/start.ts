import { setTimeout as delay } from 'node:timers/promises';
import { assignments } from '@/lib/checks/hosted/frames';
import { SECOND } from '@/lib/platform/duration';
import type { Running } from '@/lib/platform/running';
import type { Emit } from '../collector';
import { backOffMs, describeFailure, Refusal, type Link } from '../link';
import { createTroubleLog } from '../log';
import { Assigned } from './assigned';
import { startCommands } from './commands';
import type { CheckSettings } from './fields';
import { HostVenue } from './venue';

/** kogut answers within 25 s. */
const POLL_TIMEOUT_MS = 35 * SECOND;
/** Keeps a server that answers at once from being asked in a tight loop. */
const SHORTEST_POLL_MS = 250;

async function keepPolling(link: Link, assigned: Assigned, signal: AbortSignal): Promise<void> {
  const trouble = createTroubleLog('checks');
  let version = '';
  let failures = 0;
  while (!signal.aborted) {
    let nextAt = performance.now() + SHORTEST_POLL_MS;
    try {
      const path = `/agent/v1/poll?version=${encodeURIComponent(version)}`;
      const answer = await link.call(path, { timeoutMs: POLL_TIMEOUT_MS, signal });
      if (answer !== undefined) {
        const given = assignments.parse(answer);
        await assigned.follow(given);
        ({ version } = given);
      }
      failures = 0;
      trouble.worked();
    } catch (error) {
      // While kogut is only away, the checks go on.
      if (error instanceof Refusal && error.status === 401) {
        assigned.stop();
        version = '';
      }
      if (++failures > 1 && !signal.aborted) trouble.failed(describeFailure(error));
      nextAt = performance.now() + backOffMs(failures, error);
    }
    await delay(Math.max(0, nextAt - performance.now()), undefined, { signal }).catch(() => {});
  }
}

/** Runs the command checks of the agent's file, and the network checks that kogut gives this host. */
export function startChecks({
  settings,
  link,
  emit,
}: {
  settings: CheckSettings & { token: string };
  link: Link;
  emit: Emit;
}): Running {
  const venue = new HostVenue(emit);
  const stopCommands = startCommands(settings.check, settings.token, venue);
  const assigned = new Assigned(venue, settings.checkTargets);
  const stopping = new AbortController();
  const polling = keepPolling(link, assigned, stopping.signal);
  return {
    async stop() {
      stopping.abort();
      stopCommands();
      await polling;
      assigned.stop();
      venue.close();
    },
  };
}

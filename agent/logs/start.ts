import type { Running } from '@/lib/platform/running';
import type { Link } from '../link';
import type { Settings } from '../settings';
import { followContainers } from './containers';
import { followJournal } from './journal';
import { startShipper } from './shipper';

/** Ships the logs that the agent's own file names. Nothing that kogut answers can add to them. */
export function startLogs(settings: Settings, link: Link): Running {
  const { containers, units, state = process.env.STATE_DIRECTORY } = settings.logs;
  const shipper = startShipper(link, state);
  const stopping = new AbortController();
  const readers = Promise.all([
    containers.length > 0 && followContainers(settings, shipper, stopping.signal),
    units.length > 0 && followJournal(settings, shipper, stopping.signal),
  ]);
  return {
    async stop() {
      stopping.abort();
      shipper.releaseReaders();
      await readers;
      await shipper.stop();
    },
  };
}

import { MINUTE } from '@/lib/platform/duration';
import { startLoop, type Loop } from '@/lib/platform/running';
import { currentEdition } from './current';
import { learnStatusHost } from './status-host';

/** People first open a status page when things break, which is too late to ask the database for one. */
export function startKeepingPageWarm(): Loop {
  return startLoop('status-page', MINUTE, async () => {
    await Promise.all([learnStatusHost(), currentEdition()]);
  });
}

import { now } from '@/lib/platform/clock';
import { observePublicServices } from '../../public-state';
import { announceBulletins } from '../announce';
import { withBulletinsLocked } from '../rows';
import { follow } from './follow';
import { loadAutomatic } from './load';
import { REOPENS_WITHIN_MS, tell, untoldTroubles } from './open';

/** Opens, updates and resolves automatic bulletins. Resolves to whether there is anything to watch. */
export function alignBulletins(watchingSince: number): Promise<boolean> {
  return withBulletinsLocked(async (tx) => {
    const services = await observePublicServices(tx);
    const load = () => loadAutomatic(tx, now() - REOPENS_WITHIN_MS);
    let recent = await load();
    let changed = false;
    for (const bulletin of recent.filter(({ watched }) => watched)) {
      if (await follow(tx, bulletin, services)) changed = true;
    }
    if (changed) recent = await load();
    const troubles = untoldTroubles(services, recent, watchingSince);
    for (const trouble of troubles) await tell(tx, trouble, recent);
    if (changed || troubles.length > 0) await announceBulletins(tx);
    return (
      services.length > 0 || recent.some(({ watched, healthySince }) => watched && healthySince !== null)
    );
  });
}

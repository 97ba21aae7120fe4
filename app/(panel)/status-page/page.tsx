import { prefetch, Prefetched } from '@/components/data/prefetch';
import { StatusPageScreen } from '@/components/status-page/status-page-screen';
import { listBulletins, listPublishedServices } from '@/lib/status-page/bulletins/contracts';
import { getStatusPage } from '@/lib/status-page/settings/contracts';

export default function StatusPageSettings() {
  return (
    <Prefetched
      reads={[prefetch(getStatusPage, {}), prefetch(listPublishedServices, {}), prefetch(listBulletins, {})]}
    >
      <StatusPageScreen />
    </Prefetched>
  );
}

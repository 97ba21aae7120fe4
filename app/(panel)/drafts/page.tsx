import { prefetch, Prefetched } from '@/components/data/prefetch';
import { DraftsScreen } from '@/components/drafts/drafts-screen';
import { listDrafts } from '@/lib/checks/drafts/contracts';

export default async function DraftsPage() {
  return (
    <Prefetched reads={[await prefetch(listDrafts, {})]}>
      <DraftsScreen />
    </Prefetched>
  );
}

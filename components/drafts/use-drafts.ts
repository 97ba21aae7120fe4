import { useRead } from '@/components/data/use-read';
import { useNow } from '@/components/ui/reader-clock';
import { listDrafts, type Draft } from '@/lib/checks/drafts/contracts';

/** No event tells of an expiry, so the reader's clock does. */
export function useDrafts(): Draft[] {
  const now = useNow();
  return useRead(listDrafts, {}).data.drafts.filter(({ expiresAt }) => expiresAt > now);
}

export const describeWaiting = ({ length }: Draft[]) =>
  length === 1 ? '1 proposed check waits for approval' : `${length} proposed checks wait for approval`;

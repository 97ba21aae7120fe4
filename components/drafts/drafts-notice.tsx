import { Notice } from '@/components/ui/notice';
import { TextLink } from '@/components/ui/text-link';
import { describeWaiting, useDrafts } from './use-drafts';

export function DraftsNotice() {
  const drafts = useDrafts();
  if (drafts.length === 0) return null;
  return (
    <Notice
      tone="paused"
      title={describeWaiting(drafts)}
      actions={<TextLink href="/drafts">Review drafts</TextLink>}
    >
      From {[...new Set(drafts.map(({ proposedBy }) => proposedBy))].join(', ')}
    </Notice>
  );
}

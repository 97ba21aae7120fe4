import { useCan } from '@/components/data/viewer';
import { Notice } from '@/components/ui/notice';
import { ProjectBadge } from '@/components/ui/project-badge';
import { TextLink } from '@/components/ui/text-link';
import { Time } from '@/components/ui/time';
import { EndButton } from './end-button';
import type { Subject } from './subject';
import { useHolds } from './use-holds';
import { describeOpen, KIND_WORDS } from './wording';

const MOST_SHOWN = 3;

/** The holds in force on a service, a host or everything. */
export function HoldNotices({ service, host }: Subject) {
  const writer = useCan('write');
  const open = useHolds(service, host).filter(
    ({ active, scope }) => active && (service || host || scope === 'all'),
  );
  const longest = open.toSorted((a, b) => b.window.ends - a.window.ends).slice(0, MOST_SHOWN);
  return longest.map((hold) => (
    <Notice
      key={hold.id}
      tone="paused"
      title={
        <>
          {describeOpen(hold)} until <Time at={hold.window.ends} /> <ProjectBadge id={hold.project} />
        </>
      }
      actions={
        writer && !hold.managed ? (
          <EndButton hold={hold} />
        ) : (
          <TextLink href="/settings/quiet">Details</TextLink>
        )
      }
    >
      {hold.reason && <p>{hold.reason}</p>}
      <p className="text-muted">
        {KIND_WORDS[hold.kind].effect} {hold.createdBy && `Set by ${hold.createdBy}.`}
      </p>
    </Notice>
  ));
}

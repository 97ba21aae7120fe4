import { Link } from '@/components/data/link';
import { ProjectBadge } from '@/components/ui/project-badge';
import { Due } from '@/components/ui/time';
import type { HoldRow } from '@/lib/holds/contracts';
import { describeOpen, subjectOf } from './wording';

/** A line of the overview's "Coming up": when maintenance starts, or when a hold in force ends. */
export function ComingHold({ hold }: { hold: HoldRow }) {
  const { active, window, reason } = hold;
  return (
    <li className="flex justify-between gap-4 border-t py-2">
      <Link href="/settings/quiet" className="min-w-0 wrap-anywhere hover:underline">
        {active ? describeOpen(hold) : `Maintenance of ${subjectOf(hold)}`}
        {reason && <span className="text-muted"> · {reason}</span>} <ProjectBadge id={hold.project} />
      </Link>
      <span className="whitespace-nowrap text-muted">
        {active && 'ends '}
        <Due at={active ? window.ends : window.starts} />
      </span>
    </li>
  );
}

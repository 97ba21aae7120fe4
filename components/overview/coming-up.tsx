import { EXPIRING_THING } from '@/components/check/expiry-card';
import { Link } from '@/components/data/link';
import { checkPath, hostPath } from '@/components/data/paths';
import { ComingHold } from '@/components/holds/coming-hold';
import { useHolds } from '@/components/holds/use-holds';
import { Card } from '@/components/ui/card';
import { ProjectBadge } from '@/components/ui/project-badge';
import { Due } from '@/components/ui/time';
import type { getOverview } from '@/lib/overview/contracts';
import type { Output } from '@/lib/platform/operations/contract';

const HOLDS_SHOWN = 5;

export function ComingUp({ expiring, filling }: Pick<Output<typeof getOverview>, 'expiring' | 'filling'>) {
  const holds = useHolds().filter(
    ({ kind, active, unmatched }) => !unmatched && (active || kind === 'maintenance'),
  );
  return (
    <Card title="Coming up">
      {expiring.length + filling.length + holds.length === 0 ? (
        <p className="text-muted">No certificate that a check has seen expires soon.</p>
      ) : (
        <ul className="-mb-2">
          {holds.slice(0, HOLDS_SHOWN).map((hold) => (
            <ComingHold key={hold.id} hold={hold} />
          ))}
          {filling.map(({ project, host, mount, fullAt }) => (
            <li key={`${project} ${host}`} className="flex justify-between gap-4 border-t py-2">
              <Link href={hostPath(host)} owner={project} className="min-w-0 wrap-anywhere hover:underline">
                Disk {mount} on {host} is full <ProjectBadge id={project} />
              </Link>
              <span className="text-muted">
                <Due at={fullAt} />
              </span>
            </li>
          ))}
          {expiring.map(({ project, check, kind, subject, expires, seen }) => (
            <li key={check} className="flex justify-between gap-4 border-t py-2">
              <Link href={checkPath(check)} owner={project} className="min-w-0 wrap-anywhere hover:underline">
                {EXPIRING_THING[kind]} of {subject} {expires < seen ? 'expired' : 'expires'}{' '}
                <ProjectBadge id={project} />
              </Link>
              <span className="text-muted">
                <Due at={expires} />
              </span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

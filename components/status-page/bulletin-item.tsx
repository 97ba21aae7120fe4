import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { DeleteButton } from '@/components/ui/delete-button';
import { ProjectBadge } from '@/components/ui/project-badge';
import { Elapsed, Time } from '@/components/ui/time';
import {
  deleteBulletin,
  type BulletinView,
  type PublishedService,
} from '@/lib/status-page/bulletins/contracts';
import { STAGE_WORDS } from '@/lib/status-page/bulletins/wording';
import { ChangeForm, UpdateForm } from './bulletin-forms';
import { PublicDialog } from './public-dialog';
import { UpdateItem } from './update-item';
import { IMPACT_WORDS } from './wording';

interface BulletinProps {
  bulletin: BulletinView;
  services: PublishedService[];
}

function Actions({ bulletin, services }: BulletinProps) {
  const { id, title } = bulletin;
  const remove = useWrite(deleteBulletin);
  return (
    <div className="mt-3 flex flex-wrap gap-2">
      <PublicDialog title="Post an update" description={title} trigger={<Button>Post an update</Button>}>
        {(close) => <UpdateForm bulletin={bulletin} onDone={close} />}
      </PublicDialog>
      <PublicDialog title="Edit this incident" trigger={<Button>Edit</Button>}>
        {(close) => <ChangeForm bulletin={bulletin} services={services} onDone={close} />}
      </PublicDialog>
      <DeleteButton
        what="incident"
        name={title}
        loss="It leaves the status page with its updates. Mail that was sent stays sent."
        onDelete={() => remove.mutateAsync({ params: { id } })}
      />
    </div>
  );
}

export function BulletinItem({ bulletin, services }: BulletinProps) {
  const { title, impact, status, automatic, startedAt, resolvedAt, updates } = bulletin;
  const isOpen = resolvedAt === null;
  const tone = impact === 'outage' ? 'down' : 'degraded';
  const names = bulletin.services.map(({ name }) => name).join(', ');
  return (
    <li className="py-3 first:pt-0 last:pb-0">
      <details open={isOpen}>
        <summary className="cursor-pointer wrap-anywhere marker:text-muted">
          <span className="mr-2 font-medium">{title}</span>
          <Badge tone={isOpen ? tone : 'neutral'}>{STAGE_WORDS[status]}</Badge>{' '}
          <ProjectBadge id={bulletin.project} />
          <span className="mt-0.5 block text-[13px] text-muted">
            {IMPACT_WORDS[impact]}
            {names && ` of ${names}`} · <Time at={startedAt} /> ·{' '}
            <Elapsed since={startedAt} until={resolvedAt} /> ·{' '}
            {automatic ? 'opened by monitoring' : 'declared by hand'}
          </span>
        </summary>
        <ol className="mt-3 flex flex-col gap-3 border-l-2 pl-3">
          {updates.map((update) => (
            <UpdateItem key={update.id} update={update} />
          ))}
        </ol>
        {useCan('write') && <Actions bulletin={bulletin} services={services} />}
      </details>
    </li>
  );
}

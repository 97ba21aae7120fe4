import { Link } from '@/components/data/link';
import { hostPath, incidentPath, servicePath } from '@/components/data/paths';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { Badge } from '@/components/ui/badge';
import { DeleteButton } from '@/components/ui/delete-button';
import { ProjectBadge } from '@/components/ui/project-badge';
import { TextLink } from '@/components/ui/text-link';
import { Time } from '@/components/ui/time';
import { deleteChange, type ListedChange } from '@/lib/changes/contracts';
import { describeDuration, HOUR } from '@/lib/platform/duration';
import { ChangeIcon, ChangeTitle } from './change-title';
import { VerdictBadge, VerdictReasons } from './deploy-verdict';

export function ChangeItem({ change }: { change: ListedChange }) {
  const { id, project, ts, kind, title, version, service, host, by, incident } = change;
  const remove = useWrite(deleteChange);
  const canWrite = useCan('write');
  const place = (service && servicePath(service)) ?? (host && hostPath(host)) ?? '/';
  return (
    <li className="flex items-start gap-2.5 border-t py-2.5">
      <ChangeIcon isDeploy={version !== null} />
      <div className="flex min-w-0 flex-1 flex-wrap items-start justify-between gap-x-4 gap-y-1">
        <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
          <p className="font-medium">
            <ChangeTitle {...change} /> {!version && kind !== 'change' && <Badge>{kind}</Badge>}{' '}
            <VerdictBadge change={change} /> <ProjectBadge id={project} />
          </p>
          <p className="text-[13px] text-muted">
            <TextLink href={`${place}?from=${ts - HOUR}&to=${ts + HOUR}`} owner={project}>
              {service ?? host ?? 'All services'}
            </TextLink>
            {service && host && ` on ${host}`} · <Time at={ts} />
            {by && ` · by ${by}`}
          </p>
          <VerdictReasons change={change} />
        </div>
        {incident && (
          <Link href={incidentPath(incident.id)} owner={project} title={incident.title}>
            <Badge tone="down">Incident {describeDuration(incident.afterMs)} later</Badge>
          </Link>
        )}
      </div>
      {canWrite && (
        <DeleteButton
          what={version ? 'deploy' : 'change'}
          name={title}
          loss="It leaves the charts and the timelines of incidents."
          onDelete={() => remove.mutateAsync({ params: { id } })}
        />
      )}
    </li>
  );
}

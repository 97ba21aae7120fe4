import { Lock, Pencil, Plus } from 'lucide-react';
import { servicePath } from '@/components/data/paths';
import { useCan } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Copyable } from '@/components/ui/copyable';
import { ProjectBadge } from '@/components/ui/project-badge';
import { StatusMark } from '@/components/ui/status-mark';
import { TextLink } from '@/components/ui/text-link';
import type { PublishedService } from '@/lib/status-page/bulletins/contracts';
import { STATE_LABELS } from '@/lib/status-page/pages/words';
import { PublicDialog } from './public-dialog';
import { AppearanceForm, PublishServiceForm } from './publish-service-form';
import { STATE_MARKS } from './wording';

const EXAMPLE = `[[service]]
name = "checkout"
public = true
public_name = "Checkout"
group = "Shop"`;

const LOCKED = 'Defined in kogut.toml; change it there';

function EditButton({ service }: { service: PublishedService }) {
  const label = `Edit ${service.publicName}`;
  if (service.managed) {
    return (
      <span role="img" aria-label={LOCKED} title={LOCKED} className="grid size-9 shrink-0 place-items-center">
        <Lock className="size-3.5 text-muted" />
      </span>
    );
  }
  const trigger = (
    <Button variant="ghost" size="icon" aria-label={label} title={label}>
      <Pencil />
    </Button>
  );
  return (
    <PublicDialog title={label} trigger={trigger}>
      {(close) => <AppearanceForm service={service} onDone={close} />}
    </PublicDialog>
  );
}

export function ServicesCard({ services }: { services: PublishedService[] }) {
  const canWrite = useCan('write');
  const trigger = (
    <Button variant={services.length === 0 ? 'primary' : 'secondary'}>
      <Plus />
      Publish a service
    </Button>
  );
  return (
    <Card
      title="Public services"
      description="Their names, state and uptime show; checks and errors never do."
      actions={
        canWrite && (
          <PublicDialog title="Publish a service" trigger={trigger}>
            {(close) => <PublishServiceForm onDone={close} />}
          </PublicDialog>
        )
      }
    >
      {services.length === 0 ? (
        <div className="[&_code]:whitespace-pre-wrap">
          <Copyable name="Or in kogut.toml" text={EXAMPLE} />
        </div>
      ) : (
        <ul className="divide-y">
          {services.map((service) => (
            <li key={service.id} className="flex items-center gap-3 py-2 last:pb-0">
              <div className="min-w-0 flex-1 wrap-anywhere">
                <p className="font-medium">{service.publicName}</p>
                <p className="text-[13px] text-muted">
                  {service.group && `In ${service.group} · `}
                  <TextLink href={servicePath(service.name)} owner={service.project}>
                    {service.name}
                  </TextLink>{' '}
                  <ProjectBadge id={service.project} />
                </p>
              </div>
              <StatusMark status={STATE_MARKS[service.state]} word={STATE_LABELS[service.state]} withWord />
              {canWrite && <EditButton service={service} />}
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

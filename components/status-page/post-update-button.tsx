import { useLazyRead, useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import type { Incident } from '@/lib/incidents/contracts';
import {
  listBulletins,
  listPublishedServices,
  type PublishedService,
} from '@/lib/status-page/bulletins/contracts';
import { DeclareForm, UpdateForm } from './bulletin-forms';
import { PublicDialog } from './public-dialog';

interface FormProps {
  incident: Incident;
  services: PublishedService[];
  affected: PublishedService[];
  onDone: () => void;
}

/** Adds to the public incident that tells of this one, or declares it when there is none. */
function FittingForm({ incident: { id, openedAt, resolvedAt }, ...rest }: FormProps) {
  const { data, error } = useLazyRead(listBulletins, {});
  if (!data) return <ErrorText error={error} />;
  const bulletin = data.incidents.find(
    (each) =>
      each.startedAt <= (resolvedAt ?? Infinity) &&
      (each.resolvedAt ?? Infinity) >= openedAt &&
      each.services.some((service) => rest.affected.some((own) => own.id === service.id)),
  );
  if (!bulletin) return <DeclareForm {...rest} incident={id} />;
  return (
    <>
      <p className="wrap-anywhere">
        It appears under <strong className="font-semibold">{bulletin.title}</strong>.
      </p>
      <UpdateForm bulletin={bulletin} incident={id} onDone={rest.onDone} />
    </>
  );
}

/** For a private incident's page. Absent unless it affects a public service. */
export function PostUpdateButton({ incident }: { incident: Incident }) {
  const { services } = useRead(listPublishedServices, {}).data;
  const names = new Set([incident, ...incident.alerts].map(({ service }) => service));
  const affected = services.filter(({ name }) => names.has(name));
  if (!useCan('write') || affected.length === 0) return null;
  return (
    <PublicDialog title="Post an update" trigger={<Button>Post an update</Button>}>
      {(close) => <FittingForm incident={incident} services={services} affected={affected} onDone={close} />}
    </PublicDialog>
  );
}

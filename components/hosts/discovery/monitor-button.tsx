'use client';

import { z } from 'zod';
import { CheckForm, type CheckBody } from '@/components/check-form/check-form';
import { useWrite } from '@/components/data/use-write';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { monitorDiscovered, type DiscoveredItem } from '@/lib/hosts/discovery/contracts';
import { serviceName } from '@/lib/services/contracts';

const naming = z.object({ service: serviceName.meta({ title: 'Service' }) });

export function MonitorButton({ host, item }: { host: string; item: DiscoveredItem }) {
  const monitor = useWrite(monitorDiscovered);
  const save = (service: string, check: CheckBody | null) =>
    monitor.mutateAsync({ body: { host, id: item.id, service, check } });
  const label = item.kind === 'port' ? `port ${item.name}` : item.name;
  return (
    <FormDialog
      title={`Monitor ${label}`}
      description={
        item.check
          ? `It becomes a service on ${host}, with this check.`
          : `It becomes a service on ${host}. It has no port there, so no check is added.`
      }
      trigger={
        <Button size="sm" aria-label={`Monitor ${label}`}>
          Monitor
        </Button>
      }
    >
      {(close) =>
        item.check ? (
          <CheckForm initial={item.check} onSave={(check) => save(check.service, check).then(close)} />
        ) : (
          <SchemaForm
            schema={naming}
            initial={{ service: item.service }}
            submitLabel="Add service"
            onSubmit={({ service }) => save(service, null).then(close)}
          />
        )
      }
    </FormDialog>
  );
}

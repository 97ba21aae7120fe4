import { Plus } from 'lucide-react';
import { z } from 'zod';
import { useNavigate } from '@/components/data/link';
import { sitePath } from '@/components/data/paths';
import { useWrite } from '@/components/data/use-write';
import { useViewer } from '@/components/data/viewer';
import { describeFields } from '@/components/form/fields';
import { Form } from '@/components/form/form';
import { FormDialog } from '@/components/form/form-dialog';
import { useForm } from '@/components/form/use-form';
import { Button } from '@/components/ui/button';
import { useZone } from '@/components/ui/reader-clock';
import { addSite } from '@/lib/analytics/sites/contracts';
import { siteFields } from '@/lib/analytics/sites/fields';
import { suggestNames } from '@/lib/probes/kinds';
import { SERVICE_FIELD, useZoneField } from './fields';
import { findWatcher, hostOf } from './find-watcher';

const siteForm = siteFields.extend({ checked: z.boolean().default(true) });

export const WHAT_ADDING_DOES =
  'kogut counts its visitors without cookies, and checks that it is up. You get one line to put in its pages.';

export function AddSiteForm({ onAdded }: { onAdded?: () => void }) {
  const form = useForm();
  const add = useWrite(addSite);
  const navigate = useNavigate();
  const project = useViewer()?.project;
  const zone = useZone();
  const fields = describeFields(siteForm, {
    service: { ...SERVICE_FIELD, placeholder: 'From the domain' },
    timezone: { ...useZoneField(zone), placeholder: zone },
    checked: { title: 'Add an HTTP check, unless the site has one' },
  });

  async function send({ checked = true, ...site }: z.input<typeof siteForm>) {
    const target = site.domain.trim();
    const host = hostOf(target);
    const names = suggestNames(target, 'http');
    const watcher = host && (await findWatcher(host, project));
    const service = site.service ?? watcher ?? names?.service;
    const check = checked && names && !watcher ? { kind: 'http', name: names.name, target } : undefined;
    const { domain } = await add.mutateAsync({
      body: { ...site, timezone: site.timezone ?? zone, service, check },
    });
    navigate(sitePath(domain));
    onAdded?.();
  }

  return (
    <Form
      form={form}
      fields={fields}
      submitLabel="Add site"
      onSubmit={() => form.attempt(siteForm, form.values, send)}
    />
  );
}

export function AddSiteButton() {
  const trigger = (
    <Button variant="primary">
      <Plus />
      Add site
    </Button>
  );
  return (
    <FormDialog title="Add a site" description={WHAT_ADDING_DOES} trigger={trigger}>
      {(close) => <AddSiteForm onAdded={close} />}
    </FormDialog>
  );
}

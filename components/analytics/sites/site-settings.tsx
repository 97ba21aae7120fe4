import { Settings2 } from 'lucide-react';
import { useNavigate } from '@/components/data/link';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { DeleteButton } from '@/components/ui/delete-button';
import { Fact, Facts } from '@/components/ui/facts';
import { LockedNotice } from '@/components/ui/locked-notice';
import { changeSite, deleteSite, type SiteRow } from '@/lib/analytics/sites/contracts';
import { OutsideLink } from '../outside-link';
import { SERVICE_FIELD, useZoneField } from './fields';
import { Snippet } from './snippet';

function SiteForm({ site: { domain, service, timezone }, onDone }: { site: SiteRow; onDone: () => void }) {
  const change = useWrite(changeSite);
  const remove = useWrite(deleteSite, { refresh: false });
  const navigate = useNavigate();
  async function removeAndLeave() {
    await remove.mutateAsync({ params: { domain } });
    navigate('/analytics');
    onDone();
  }
  return (
    <SchemaForm
      schema={changeSite.body}
      overrides={{
        service: { ...SERVICE_FIELD, prominent: true },
        timezone: { ...useZoneField(timezone), required: true },
      }}
      initial={{ service, timezone }}
      submitLabel="Save"
      onSubmit={(body) => change.mutateAsync({ params: { domain }, body }).then(onDone)}
      actions={
        <DeleteButton
          what="site"
          name={domain}
          loss="Its views, events, web vitals and errors go with it. Its service and checks stay."
          onDelete={removeAndLeave}
        />
      }
    />
  );
}

function OwnVisits({ domain }: { domain: string }) {
  return (
    <div>
      <p className="font-medium">Your own visits</p>
      <p className="mt-0.5 text-muted">
        <OutsideLink href={`https://${domain}/#kogut-ignore`}>Leave out this browser</OutsideLink> or{' '}
        <OutsideLink href={`https://${domain}/#kogut-count`}>count it again</OutsideLink>. Each opens the
        site, which remembers the choice.
      </p>
    </div>
  );
}

export function SiteSettingsButton({ site }: { site: SiteRow }) {
  const canWrite = useCan('write');
  const trigger = (
    <Button size="icon" aria-label="Site settings" title="Site settings">
      <Settings2 />
    </Button>
  );
  return (
    <FormDialog title={site.domain} trigger={trigger}>
      {(close) => (
        <div className="flex flex-col gap-4">
          <Snippet site={site} />
          <OwnVisits domain={site.domain} />
          {canWrite && !site.managed ? (
            <SiteForm site={site} onDone={close} />
          ) : (
            <Facts>
              <Fact name="Service">{site.service ?? 'None'}</Fact>
              <Fact name="Time zone">{site.timezone}</Fact>
            </Facts>
          )}
          {site.managed && <LockedNotice what="site" />}
        </div>
      )}
    </FormDialog>
  );
}

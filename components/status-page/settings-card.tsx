import Image from 'next/image';
import { useCan } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { LockedNotice } from '@/components/ui/locked-notice';
import type { StatusPageSettings } from '@/lib/status-page/settings/contracts';
import { SettingsForm } from './settings-form';

export function SettingsCard({ page }: { page: StatusPageSettings }) {
  const { title, siteUrl, domain, emailChannel, sendsMail, logo, managed } = page;
  const canEdit = useCan('write', { instanceWide: true }) && !managed;
  const editor = (
    <FormDialog
      title="Status page settings"
      description="One page serves every project."
      trigger={<Button size="sm">Edit</Button>}
    >
      {(close) => <SettingsForm page={page} onDone={close} />}
    </FormDialog>
  );
  return (
    <Card title="Page settings" actions={canEdit && editor}>
      <div className="flex flex-col gap-3">
        <Facts>
          <Fact name="Title">{title ?? 'Not set'}</Fact>
          <Fact name="Logo">
            {logo ? (
              <Image
                unoptimized
                src={logo}
                alt="Your logo"
                width={96}
                height={24}
                className="ml-auto h-6 w-auto"
              />
            ) : (
              'Not set'
            )}
          </Fact>
          <Fact name="Your site">{siteUrl ?? 'Not set'}</Fact>
          <Fact name="Status domain">{domain ?? 'Not set'}</Fact>
          <Fact name="Email channel">
            {emailChannel ?? 'Not set'}
            {emailChannel && !sendsMail && (
              <span className="block text-down-ink">No email channel has this name</span>
            )}
          </Fact>
        </Facts>
        {managed && <LockedNotice what="status page" />}
      </div>
    </Card>
  );
}

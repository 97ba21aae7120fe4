'use client';

import { ExternalLink } from 'lucide-react';
import { useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { Columns } from '@/components/ui/columns';
import { PageHeader } from '@/components/ui/page-header';
import { listBulletins, listPublishedServices } from '@/lib/status-page/bulletins/contracts';
import { getStatusPage } from '@/lib/status-page/settings/contracts';
import { BadgesCard } from './badges-card';
import { DeclareForm } from './bulletin-forms';
import { BulletinsCard } from './bulletins-card';
import { PublicDialog } from './public-dialog';
import { ServicesCard } from './services-card';
import { SettingsCard } from './settings-card';
import { SubscribersCard } from './subscribers-card';
import { verdictOf } from './verdict';

export function StatusPageScreen() {
  const page = useRead(getStatusPage, {}).data;
  const { services } = useRead(listPublishedServices, {}).data;
  const { incidents } = useRead(listBulletins, {}).data;
  const isEmpty = services.length === 0;
  const trigger = <Button variant={isEmpty ? 'secondary' : 'primary'}>Declare an incident</Button>;
  return (
    <>
      <PageHeader
        title={verdictOf(services, incidents)}
        description={`Anyone can open ${page.url}`}
        actions={
          <>
            <Button asChild>
              <a href={page.url} target="_blank" rel="noreferrer">
                <ExternalLink />
                Open the page
              </a>
            </Button>
            {useCan('write') && (
              <PublicDialog title="Declare an incident" trigger={trigger}>
                {(close) => <DeclareForm services={services} onDone={close} />}
              </PublicDialog>
            )}
          </>
        }
      />
      <Columns
        aside={
          <>
            <SettingsCard page={page} />
            <SubscribersCard />
            {!isEmpty && <BadgesCard url={page.url} services={services} />}
          </>
        }
      >
        {isEmpty && <ServicesCard services={services} />}
        <BulletinsCard services={services} />
        {!isEmpty && <ServicesCard services={services} />}
      </Columns>
    </>
  );
}

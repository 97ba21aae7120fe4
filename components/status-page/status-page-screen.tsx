'use client';

import { ExternalLink } from 'lucide-react';
import { useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { Columns } from '@/components/ui/columns';
import { PageHeader } from '@/components/ui/page-header';
import { listPublishedServices, type PublishedService } from '@/lib/status-page/bulletins/contracts';
import { PUBLIC_STATES, type PublicState } from '@/lib/status-page/bulletins/fields';
import { getStatusPage } from '@/lib/status-page/settings/contracts';
import { BadgesCard } from './badges-card';
import { DeclareForm } from './bulletin-forms';
import { BulletinsCard } from './bulletins-card';
import { PublicDialog } from './public-dialog';
import { ServicesCard } from './services-card';
import { SettingsCard } from './settings-card';
import { SubscribersCard } from './subscribers-card';

const VERDICTS: Record<PublicState, string> = {
  operational: 'Your public services show as operational',
  unknown: 'The status page lacks data for a service',
  maintenance: 'The status page shows maintenance',
  degraded: 'The status page shows degraded performance',
  outage: 'The status page shows an outage',
};

function verdictOf(services: PublishedService[]): string {
  const worst = PUBLIC_STATES.findLast((state) => services.some((service) => service.state === state));
  return worst ? VERDICTS[worst] : 'No service of this project is public yet';
}

export function StatusPageScreen() {
  const page = useRead(getStatusPage, {}).data;
  const { services } = useRead(listPublishedServices, {}).data;
  const isEmpty = services.length === 0;
  const trigger = <Button variant={isEmpty ? 'secondary' : 'primary'}>Declare an incident</Button>;
  return (
    <>
      <PageHeader
        title={verdictOf(services)}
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

'use client';

import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import { listSites } from '@/lib/analytics/sites/contracts';
import { AddSiteForm, WHAT_ADDING_DOES } from './add-site';

export function FirstSite() {
  const canWrite = useCan('write');
  const router = useRouter();
  const hasSite = useRead(listSites, {}).data.sites.length > 0;
  useEffect(() => {
    if (hasSite) router.refresh();
  }, [hasSite, router]);
  return (
    <>
      <PageHeader
        title="No site is counted yet"
        description="Visitors, web vitals and JavaScript errors, beside your deploys and incidents."
      />
      <Card>
        {canWrite ? (
          <EmptyState title="Add your site" description={WHAT_ADDING_DOES}>
            <AddSiteForm />
          </EmptyState>
        ) : (
          <EmptyState
            title="Nothing to show"
            description="Your role can read analytics, but not add a site."
          />
        )}
      </Card>
    </>
  );
}

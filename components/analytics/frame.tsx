'use client';

import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { RangePicker } from '@/components/charts/range-picker';
import { useNavigate } from '@/components/data/link';
import { withQuery } from '@/components/data/paths';
import { useRead } from '@/components/data/use-read';
import { useCan } from '@/components/data/viewer';
import { Select } from '@/components/form/inputs';
import { PageHeader } from '@/components/ui/page-header';
import { ProjectBadge } from '@/components/ui/project-badge';
import { TabBar } from '@/components/ui/tab-bar';
import { listSites } from '@/lib/analytics/sites/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { AddSiteButton } from './sites/add-site';
import { SiteSettingsButton } from './sites/site-settings';

const TABS = [
  { label: 'Traffic', path: '/analytics' },
  { label: 'Web vitals', path: '/analytics/vitals' },
  { label: 'Errors', path: '/analytics/errors' },
];

interface AnalyticsFrameProps {
  /** A domain. */
  site: string;
  range: RangeQuery;
  /** What is true, such as "1,204 visitors on acme.test". */
  title: string;
  badge?: ReactNode;
  description?: ReactNode;
  children: ReactNode;
}

/** What the analytics screens share: the heading, the choice of site and range, and the tabs. */
export function AnalyticsFrame({ site, range, children, ...heading }: AnalyticsFrameProps) {
  const { sites } = useRead(listSites, {}).data;
  const shown = sites.find(({ domain }) => domain === site);
  const pathname = usePathname();
  const navigate = useNavigate();
  const canWrite = useCan('write');
  const actions = (
    <>
      {sites.length > 1 && (
        <Select
          aria-label="Site"
          value={site}
          onChange={({ target }) => navigate(withQuery(pathname, { site: target.value, ...range }))}
          className="max-w-44 font-medium sm:max-w-64"
        >
          {sites.map(({ domain }) => (
            <option key={domain}>{domain}</option>
          ))}
        </Select>
      )}
      {shown && <SiteSettingsButton site={shown} />}
      {canWrite && <AddSiteButton />}
    </>
  );
  return (
    <>
      <PageHeader
        {...heading}
        badge={
          <>
            {heading.badge}
            <ProjectBadge id={shown?.project} />
          </>
        }
        actions={actions}
      />
      <TabBar
        label="Analytics"
        tabs={TABS.map(({ label, path }) => ({
          label,
          href: withQuery(path, { site, ...range }),
          current: path === pathname,
        }))}
      >
        <RangePicker range={range} />
      </TabBar>
      {children}
    </>
  );
}

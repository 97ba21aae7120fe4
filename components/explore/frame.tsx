'use client';

import { usePathname } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { RangePicker } from '@/components/charts/range-picker';
import { EXPLORE_TABS, isShowing } from '@/components/shell/screens';
import { PageHeader } from '@/components/ui/page-header';
import { TabBar } from '@/components/ui/tab-bar';
import type { RangeQuery } from '@/lib/platform/range';

interface ExploreFrameProps extends ComponentProps<typeof PageHeader> {
  /** Offers the range picker. */
  range?: RangeQuery;
  children: ReactNode;
}

/** What the screens under /explore share: the heading, the tabs and the choice of range. */
export function ExploreFrame({ range, children, ...heading }: ExploreFrameProps) {
  const pathname = usePathname();
  const shown = EXPLORE_TABS.find((tab) => isShowing(tab, pathname)) ?? EXPLORE_TABS[0];
  const tabs = EXPLORE_TABS.map((tab) => ({ label: tab.label, href: tab.path, current: tab === shown }));
  return (
    <>
      <PageHeader {...heading} />
      <TabBar label="Explore" tabs={tabs}>
        {range && <RangePicker range={range} />}
      </TabBar>
      {children}
    </>
  );
}

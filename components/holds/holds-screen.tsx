'use client';

import { useCan } from '@/components/data/viewer';
import { AddDialog } from '@/components/settings/add-dialog';
import { ItemList } from '@/components/settings/item-list';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { PageHeader } from '@/components/ui/page-header';
import type { HoldRow } from '@/lib/holds/contracts';
import { HoldItem } from './hold-item';
import { LazyHoldForm } from './lazy-hold-form';
import { useHolds } from './use-holds';
import { describeOpen } from './wording';

const GROUPS: Record<string, (hold: HoldRow) => boolean> = {
  'In force': ({ active }) => active,
  Upcoming: ({ active, repeat }) => !active && !repeat,
  Recurring: ({ active, repeat }) => !active && repeat !== null,
};

function verdictOf(holds: HoldRow[]): string {
  const open = holds.filter(({ active, unmatched }) => active && !unmatched);
  const widest = open.length === 1 ? open[0] : open.find(({ scope }) => scope === 'all');
  if (widest) return describeOpen(widest);
  return open.length > 0 ? 'Some services are quiet' : 'Nothing is silenced';
}

export function HoldsScreen() {
  const holds = useHolds();
  const writer = useCan('write');
  return (
    <>
      <PageHeader
        title={verdictOf(holds)}
        description="A silence stops messages. Maintenance also leaves its time out of uptime. Whatever is still broken at the end alerts then."
        actions={
          writer && (
            <AddDialog label="Add" title="Add a silence or maintenance">
              {(close) => <LazyHoldForm onDone={close} />}
            </AddDialog>
          )
        }
      />
      {Object.entries(GROUPS).map(
        ([title, belongs]) =>
          holds.some(belongs) && (
            <section key={title} className="flex flex-col gap-2">
              <h2 className="font-semibold">{title}</h2>
              <ItemList label={title}>
                {holds.filter(belongs).map((hold) => (
                  <HoldItem key={hold.id} hold={hold} />
                ))}
              </ItemList>
            </section>
          ),
      )}
      {holds.length === 0 && (
        <Card>
          <EmptyState
            title="No silences, and no maintenance planned"
            description={
              writer
                ? 'Add one before an upgrade, or a recurring one for the nightly backup.'
                : 'An admin or an editor can add one.'
            }
          />
        </Card>
      )}
    </>
  );
}

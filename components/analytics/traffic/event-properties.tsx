import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format-number';
import { getEventProperties } from '@/lib/analytics/traffic/contracts';
import { TITLE_AS_TALL_AS_TABS } from './list-card';
import { RankedRows } from './ranked-rows';
import type { Selection } from './selection';

export function EventProperties({ selection, event }: { selection: Selection; event: string }) {
  const { properties } = useRead(getEventProperties, { query: { ...selection, event } }).data;
  return (
    <Card title="Properties" className={TITLE_AS_TALL_AS_TABS}>
      {properties.length === 0 && <p className="py-9 text-center text-muted">This event came with none.</p>}
      <div className="flex flex-col gap-3">
        {properties.map(({ name, rows, total }) => (
          <div key={name}>
            <RankedRows list="events" heading={name} rows={rows} />
            {total > rows.length && (
              <p className="mt-1 text-xs text-muted">The commonest of {formatCount(total)} values</p>
            )}
          </div>
        ))}
      </div>
    </Card>
  );
}

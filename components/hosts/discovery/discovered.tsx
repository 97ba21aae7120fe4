'use client';

import { useState, type ReactNode } from 'react';
import { useLazyRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorText } from '@/components/ui/error-text';
import {
  dismissDiscovered,
  getDiscovered,
  restoreDiscovered,
  type DiscoveredItem,
} from '@/lib/hosts/discovery/contracts';
import { MonitorButton } from './monitor-button';

const SHOWN_AT_FIRST = 8;

function Item({ item, children }: { item: DiscoveredItem; children: ReactNode }) {
  const { kind, name, detail, ports, check } = item;
  const facts = [
    detail,
    kind !== 'port' &&
      ports.length > 0 &&
      `${ports.length > 1 ? 'ports' : 'port'} ${ports.slice(0, 5).join(', ')}`,
    check && `${String(check.kind).toUpperCase()} check of ${String(check.target)}`,
  ];
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 border-t py-2">
      <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
        <span className="mr-2 font-medium">{name}</span>
        <Badge>{kind}</Badge>
        <p className="text-[13px] text-muted">{facts.filter(Boolean).join(' · ')}</p>
      </div>
      <div className="flex gap-1">{children}</div>
    </li>
  );
}

function Dismissed({ host }: { host: string }) {
  const { data, error } = useLazyRead(getDiscovered, { params: { name: host } });
  const restore = useWrite(restoreDiscovered);
  const canWrite = useCan('write');
  return (
    <div className="mt-3">
      <ErrorText error={error ?? restore.error} />
      {data?.dismissed.length === 0 && <p className="text-muted">Nothing is dismissed.</p>}
      <ul aria-label="Dismissed">
        {data?.dismissed.map((item) => (
          <Item key={item.id} item={item}>
            {canWrite && (
              <Button
                size="sm"
                aria-label={`Restore ${item.name}`}
                onClick={() => restore.mutate({ body: { ids: [item.id] } })}
              >
                Restore
              </Button>
            )}
          </Item>
        ))}
      </ul>
    </div>
  );
}

export function Discovered({ host, items }: { host: string; items: DiscoveredItem[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const [showsDismissed, setShowsDismissed] = useState(false);
  const dismiss = useWrite(dismissDiscovered);
  const canWrite = useCan('write');
  const hide = (hidden: DiscoveredItem[]) => dismiss.mutate({ body: { ids: hidden.map(({ id }) => id) } });
  const shown = showsAll ? items : items.slice(0, SHOWN_AT_FIRST);
  return (
    <Card
      title="Discovered"
      description={
        items.length > 0
          ? 'Running here, and not monitored yet.'
          : 'Nothing new. Ports, containers and units that nobody monitors appear here.'
      }
      actions={
        canWrite &&
        items.length > 1 && (
          <Button size="sm" variant="ghost" onClick={() => hide(items)}>
            Dismiss all
          </Button>
        )
      }
    >
      <ErrorText error={dismiss.error} className="mb-2" />
      <ul aria-label="Offered">
        {shown.map((item) => (
          <Item key={item.id} item={item}>
            {canWrite && (
              <>
                <MonitorButton host={host} item={item} />
                <Button
                  size="sm"
                  variant="ghost"
                  aria-label={`Dismiss ${item.name}`}
                  onClick={() => hide([item])}
                >
                  Dismiss
                </Button>
              </>
            )}
          </Item>
        ))}
      </ul>
      <div className="flex flex-wrap gap-2 border-t pt-3">
        {shown.length < items.length && (
          <Button size="sm" onClick={() => setShowsAll(true)}>
            Show all {items.length}
          </Button>
        )}
        <Button size="sm" aria-expanded={showsDismissed} onClick={() => setShowsDismissed(!showsDismissed)}>
          {showsDismissed ? 'Hide dismissed' : 'Show dismissed'}
        </Button>
      </div>
      {showsDismissed && <Dismissed host={host} />}
    </Card>
  );
}

'use client';

import { Download } from 'lucide-react';
import { useState } from 'react';
import { useLazyRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { countOf, formatCount } from '@/components/ui/format-number';
import { Notice } from '@/components/ui/notice';
import { Pager } from '@/components/ui/pager';
import { SearchField } from '@/components/ui/search-field';
import { Table, Td, Th } from '@/components/ui/table';
import { Ago, Time } from '@/components/ui/time';
import {
  exportSubscribers,
  listSubscribers,
  removeSubscriber,
  type ListedSubscriber,
} from '@/lib/status-page/subscribers/contracts';

const PAGE_SIZE = 20;

function SubscriberRow({ id, email, confirmedAt, lastError }: ListedSubscriber) {
  const remove = useWrite(removeSubscriber);
  return (
    <tr>
      <Td className="wrap-anywhere">
        {email}
        {lastError && <p className="text-xs text-down-ink">{lastError}</p>}
      </Td>
      <Td>{confirmedAt === null ? <Badge>not yet</Badge> : <Time at={confirmedAt} />}</Td>
      <Td numeric>
        <ConfirmDialog
          title={`Remove ${email}?`}
          description="This address gets no more mail, unless its owner subscribes again."
          confirmLabel="Remove"
          trigger={
            <Button size="sm" aria-label={`Remove ${email}`}>
              Remove
            </Button>
          }
          onConfirm={() => remove.mutateAsync({ params: { id } })}
        />
      </Td>
    </tr>
  );
}

function Subscribers() {
  const [{ q, offset }, setView] = useState({ q: '', offset: 0 });
  const { data, error } = useLazyRead(listSubscribers, { query: { q, offset, limit: PAGE_SIZE } });
  if (!data) return <Card title="Subscribers" description={error?.message ?? 'Loading…'} />;

  const { subscribers, total, confirmed, unconfirmed, queued, trouble } = data;
  const step = (by: number) => () => setView({ q, offset: offset + by * PAGE_SIZE });
  const actions = confirmed + unconfirmed > 0 && (
    <>
      <SearchField label="Search addresses" value={q} onChange={(text) => setView({ q: text, offset: 0 })} />
      <Button asChild>
        <a href={exportSubscribers.path} download>
          <Download /> Export CSV
        </a>
      </Button>
    </>
  );
  return (
    <Card
      title="Subscribers"
      description={`${formatCount(confirmed)} confirmed${unconfirmed > 0 ? `, ${formatCount(unconfirmed)} not yet` : ''}`}
      actions={actions}
    >
      {trouble && (
        <div className="mb-3">
          <Notice tone="down" title="Mail to subscribers is failing">
            {trouble.error} (<Ago at={trouble.at} />
            ). {countOf(queued, 'mail')} will be tried again.
          </Notice>
        </div>
      )}
      {subscribers.length === 0 ? (
        <EmptyState
          title={q || offset > 0 ? 'No address here' : 'No subscribers yet'}
          description={!q && 'With an email channel in its settings, the status page offers updates by mail.'}
        />
      ) : (
        <Table
          label="Subscribers"
          head={
            <>
              <Th>Address</Th>
              <Th>Confirmed</Th>
              <Th>
                <span className="sr-only">Actions</span>
              </Th>
            </>
          }
        >
          {subscribers.map((subscriber) => (
            <SubscriberRow key={subscriber.id} {...subscriber} />
          ))}
        </Table>
      )}
      <Pager
        back={{ label: 'Previous', go: offset > 0 ? step(-1) : undefined }}
        forward={{ label: 'Next', go: offset + PAGE_SIZE < total ? step(1) : undefined }}
      >
        {subscribers.length > 0 &&
          `${formatCount(offset + 1)}–${formatCount(offset + subscribers.length)} of ${formatCount(total)}`}
      </Pager>
    </Card>
  );
}

/** Only admins see addresses. */
export function SubscribersCard() {
  return useCan('admin', { instanceWide: true }) && <Subscribers />;
}

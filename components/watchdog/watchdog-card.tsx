import type { ReactNode } from 'react';
import { useCan } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Fact, Facts } from '@/components/ui/facts';
import { LockedNotice } from '@/components/ui/locked-notice';
import { Ago } from '@/components/ui/time';
import type { WatchdogRow } from '@/lib/watchdog/contracts';

interface WatchdogCardProps {
  title: string;
  purpose: string;
  watchdog: WatchdogRow | null;
  /** The button that sets or changes it. */
  editor: ReactNode;
  onRemove: () => Promise<unknown>;
}

function Calls({ address, lastSentAt, lastError, lastErrorAt }: WatchdogRow) {
  return (
    <Facts>
      <Fact name="Address">{address}</Fact>
      <Fact name="Last answered">{lastSentAt === null ? 'Not yet' : <Ago at={lastSentAt} />}</Fact>
      {lastErrorAt !== null && (
        <Fact name="Last call failed">
          <span className="block text-down-ink">{lastError}</span>
          <Ago at={lastErrorAt} />
        </Fact>
      )}
    </Facts>
  );
}

export function WatchdogCard({ title, purpose, watchdog, editor, onRemove }: WatchdogCardProps) {
  const canEdit = useCan('write', { instanceWide: true }) && !watchdog?.managed;
  return (
    <Card title={title} description={purpose}>
      <div className="flex flex-col gap-4">
        {watchdog ? <Calls {...watchdog} /> : !canEdit && <p>Not set.</p>}
        {watchdog?.managed && <LockedNotice what="watchdog" />}
        {canEdit && (
          <div className="flex flex-wrap gap-2">
            {editor}
            {watchdog && (
              <ConfirmDialog
                trigger={<Button>Remove</Button>}
                title={`Stop calling ${watchdog.address}?`}
                description="It will take the silence for an outage, so switch it off there too."
                confirmLabel="Remove"
                onConfirm={onRemove}
              />
            )}
          </div>
        )}
      </div>
    </Card>
  );
}

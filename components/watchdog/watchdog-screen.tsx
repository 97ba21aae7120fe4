'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';
import {
  deleteEdge,
  deleteHeartbeatUrl,
  getWatchdog,
  setHeartbeatUrl,
  type WatchdogRow,
} from '@/lib/watchdog/contracts';
import { EdgeButton } from './edge-button';
import { Warnings } from './warnings';
import { WatchdogCard } from './watchdog-card';

function verdictOf(watchdogs: WatchdogRow[]): string {
  if (watchdogs.length === 0) return 'Nothing watches kogut';
  if (watchdogs.some(({ lastError }) => lastError !== null)) return 'Calls to a watchdog are failing';
  return watchdogs.some(({ lastSentAt }) => lastSentAt !== null)
    ? 'kogut is watched'
    : 'The first call is still to come';
}

function HeartbeatButton({ isSet }: { isSet: boolean }) {
  const write = useWrite(setHeartbeatUrl);
  return (
    <FormDialog
      title="Set the heartbeat URL"
      description="kogut fetches it at once, and then twice a minute. Only its host is shown afterwards."
      trigger={<Button>{isSet ? 'Change' : 'Set a heartbeat URL'}</Button>}
    >
      {(close) => (
        <SchemaForm
          schema={setHeartbeatUrl.body}
          submitLabel="Save"
          onSubmit={(body) => write.mutateAsync({ body }).then(close)}
        />
      )}
    </FormDialog>
  );
}

export function WatchdogScreen() {
  const { edge, heartbeat } = useRead(getWatchdog, {}).data;
  const removeEdge = useWrite(deleteEdge);
  const removeHeartbeat = useWrite(deleteHeartbeatUrl);
  return (
    <>
      <PageHeader
        title={verdictOf([edge, heartbeat].filter((watchdog) => watchdog !== null))}
        description="kogut cannot report its own death. It calls a watchdog while its checks run, and the watchdog alerts when the calls stop. One is enough, and it serves every project."
      />
      <Warnings />
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <WatchdogCard
          title="kogut edge"
          purpose="A small program for another machine of yours. It needs no database, and alerts through its own channel."
          watchdog={edge}
          editor={<EdgeButton address={edge?.address} />}
          onRemove={() => removeEdge.mutateAsync({})}
        />
        <WatchdogCard
          title="Heartbeat URL"
          purpose="A ping URL of a service that expects regular calls, such as Healthchecks or another kogut."
          watchdog={heartbeat}
          editor={<HeartbeatButton isSet={heartbeat !== null} />}
          onRemove={() => removeHeartbeat.mutateAsync({})}
        />
      </div>
    </>
  );
}

'use client';

import { useState } from 'react';
import { useWrite } from '@/components/data/use-write';
import { Segmented } from '@/components/ui/segmented';
import { createPingUrl } from '@/lib/checks/heartbeats/contracts';
import { CheckForm, type CheckBody } from './check-form';
import { HeartbeatForm } from './heartbeat-form';
import { NewPingUrl, type Timing } from './ping-lines';
import { useAddCheck } from './use-add-check';

const SORTS = [
  { value: 'probed', label: 'Check an address' },
  { value: 'heartbeat', label: 'Heartbeat from a job' },
] as const;

const HINTS = {
  probed: 'Type the address; kogut fills in the rest.',
  heartbeat:
    'Your job calls a URL each time it runs. kogut alerts when the call is late or reports a failure.',
};

/** Adds a check or a heartbeat. A heartbeat ends by showing its ping URL. */
export function NewCheck({ service, onAdded }: { service?: string; onAdded: (id: string) => void }) {
  const [sort, setSort] = useState<keyof typeof HINTS>('probed');
  const [made, setMade] = useState<{ id: string; url: string; timing: Timing }>();
  const addCheck = useAddCheck();
  const makeUrl = useWrite(createPingUrl);

  async function addHeartbeat(body: CheckBody) {
    const { id } = await addCheck(body, false);
    await makeUrl.mutateAsync({ params: { id } }).then(
      ({ url }) => setMade({ id, url, timing: body as Timing }),
      // The heartbeat exists, and its page offers to make the URL.
      () => onAdded(id),
    );
  }

  if (made) return <NewPingUrl url={made.url} timing={made.timing} onDone={() => onAdded(made.id)} />;
  return (
    <>
      <Segmented label="What to watch" options={SORTS} value={sort} onChange={setSort} />
      <p className="mt-2 mb-4 text-muted">{HINTS[sort]}</p>
      {sort === 'heartbeat' ? (
        <HeartbeatForm adding initial={{ service }} onSave={addHeartbeat} />
      ) : (
        <CheckForm
          initial={{ service }}
          onSave={async (body, suggestedName) => onAdded((await addCheck(body, suggestedName)).id)}
        />
      )}
    </>
  );
}

'use client';

import { useWrite } from '@/components/data/use-write';
import { createChannel } from '@/lib/notify/contracts';
import { AddDialog } from './add-dialog';
import { NewChannel } from './new-channel';

export function AddChannelButton({ takenNames = [] }: { takenNames?: string[] }) {
  const create = useWrite(createChannel);
  return (
    <AddDialog
      label="Add channel"
      title="Add a channel"
      description="kogut sends a message here when an incident opens, changes or resolves."
    >
      {(close) => (
        <NewChannel takenNames={takenNames} onSave={(body) => create.mutateAsync({ body }).then(close)} />
      )}
    </AddDialog>
  );
}

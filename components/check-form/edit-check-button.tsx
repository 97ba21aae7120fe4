'use client';

import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { useLazyRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ErrorText } from '@/components/ui/error-text';
import { getCheck, updateCheck } from '@/lib/checks/contracts';
import { MASK } from '@/lib/probes/kind';
import { CheckForm, type CheckBody } from './check-form';
import { HeartbeatForm } from './heartbeat-form';

const maskNote = (
  <p className="text-[13px] text-muted">
    {MASK} stands for a secret. It stays unless you replace it, point the check at another server or run it
    from elsewhere.
  </p>
);

export function EditCheckButton({ id }: { id: string }) {
  const [open, setOpen] = useState(false);
  const stored = useLazyRead(getCheck, { params: { id } }, { enabled: false });
  const update = useWrite(updateCheck);
  // Read at each opening: saving a definition from the cache would undo what others have changed since.
  async function toggle(next: boolean) {
    if (next) await stored.refetch();
    setOpen(next);
  }
  async function save(body: CheckBody) {
    await update.mutateAsync({ params: { id }, body });
    setOpen(false);
  }
  const input = stored.error ? undefined : stored.data?.input;
  return (
    <Dialog
      title="Edit check"
      open={open}
      onOpenChange={(next) => void toggle(next)}
      trigger={
        <Button busy={stored.isFetching}>
          <Pencil />
          Edit
        </Button>
      }
    >
      <ErrorText error={stored.error} />
      {input?.kind === 'heartbeat' && <HeartbeatForm adding={false} initial={input} onSave={save} />}
      {input && input.kind !== 'heartbeat' && (
        <CheckForm
          id={id}
          initial={input}
          note={JSON.stringify(input).includes(MASK) && maskNote}
          onSave={save}
        />
      )}
    </Dialog>
  );
}

import { BellOff } from 'lucide-react';
import { useState } from 'react';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { holdWrites } from '@/lib/holds/contracts';
import { now } from '@/lib/platform/clock';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';
import { LazyHoldForm } from './lazy-hold-form';
import { scopeOf, type Subject } from './subject';

const LENGTHS = { '30 minutes': 30 * MINUTE, '2 hours': 2 * HOUR, '8 hours': 8 * HOUR, 'A day': DAY };

function Lengths({ subject, onDone }: { subject: Subject; onDone: () => void }) {
  const create = useWrite(holdWrites.silence.create);
  const [isCustom, setCustom] = useState(false);
  if (isCustom) return <LazyHoldForm {...subject} onDone={onDone} />;
  function silence(ms: number) {
    // It applies at once even when this device's clock is a little ahead.
    const times = { starts: now() - MINUTE, ends: now() + ms };
    create.mutate({ body: { ...scopeOf(subject), ...times } }, { onSuccess: onDone });
  }
  return (
    <div className="grid grid-cols-2 gap-2">
      {Object.entries(LENGTHS).map(([label, ms]) => (
        <Button key={label} busy={create.isPending} onClick={() => silence(ms)}>
          {label}
        </Button>
      ))}
      <Button variant="ghost" className="col-span-full" onClick={() => setCustom(true)}>
        Another time, or with a reason
      </Button>
      <ErrorText error={create.error} className="col-span-full" />
    </div>
  );
}

/** Without a service or a host it silences everything, the only hold that covers an incident of neither. */
export function SilenceButton(subject: Subject) {
  if (!useCan('write')) return null;
  const trigger = (
    <Button>
      <BellOff />
      Silence
    </Button>
  );
  return (
    <FormDialog
      title={`Silence ${subject.service ?? subject.host ?? 'everything'}`}
      description="Checks keep running. Whatever is still broken at the end alerts then."
      trigger={trigger}
    >
      {(close) => <Lengths subject={subject} onDone={close} />}
    </FormDialog>
  );
}

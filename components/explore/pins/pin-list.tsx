import { Pencil } from 'lucide-react';
import { explorePath } from '@/components/data/paths';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { DeleteButton } from '@/components/ui/delete-button';
import { LockedNotice } from '@/components/ui/locked-notice';
import { TextLink } from '@/components/ui/text-link';
import type { RangeQuery } from '@/lib/platform/range';
import { changePin, pinFields, removePin, type PinRow } from '@/lib/promql/pins/contracts';

function PinActions({ pin: { id, title, query, unit } }: { pin: PinRow }) {
  const change = useWrite(changePin);
  const remove = useWrite(removePin);
  const trigger = (
    <Button size="icon" aria-label={`Edit ${title}`} title="Edit chart">
      <Pencil />
    </Button>
  );
  return (
    <>
      <FormDialog title={`Edit ${title}`} trigger={trigger}>
        {(close) => (
          <SchemaForm
            schema={pinFields}
            initial={{ title, query, unit }}
            submitLabel="Save"
            onSubmit={(body) => change.mutateAsync({ params: { id }, body }).then(close)}
          />
        )}
      </FormDialog>
      <DeleteButton
        what="chart"
        name={title}
        loss="The metrics that it shows stay."
        onDelete={() => remove.mutateAsync({ params: { id } })}
      />
    </>
  );
}

export function PinList({ pins, range }: { pins: PinRow[]; range: RangeQuery }) {
  const canWrite = useCan('write');
  if (pins.length === 0) return null;
  return (
    <Card title="Pinned charts">
      <ul className="flex flex-col gap-3">
        {pins.map((pin) => (
          <li key={pin.id} className="flex items-center gap-2">
            <div className="min-w-0 flex-1 wrap-anywhere">
              <TextLink href={explorePath(pin.query, range)}>{pin.title}</TextLink>
              <p className="my-0.5 truncate font-mono text-xs text-muted">{pin.query}</p>
              {pin.managed && <LockedNotice what="chart" />}
            </div>
            {canWrite && !pin.managed && <PinActions pin={pin} />}
          </li>
        ))}
      </ul>
    </Card>
  );
}

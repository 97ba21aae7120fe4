import { Pin } from 'lucide-react';
import { useNavigate } from '@/components/data/link';
import { servicePath, withQuery } from '@/components/data/paths';
import { useLazyRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { listServices } from '@/lib/overview/contracts';
import type { RangeQuery } from '@/lib/platform/range';
import { addPin } from '@/lib/promql/pins/contracts';

const MOST_CHOICES = 200;

interface PinProps {
  query: string;
  range: RangeQuery;
}

function PinForm({ query, range }: PinProps) {
  const { data, error } = useLazyRead(listServices, { query: { limit: MOST_CHOICES } });
  const add = useWrite(addPin, { refresh: false });
  const navigate = useNavigate();
  if (!data)
    return (
      <div className="h-72">
        <ErrorText error={error} />
      </div>
    );
  const names = data.services.map(({ name }) => name).sort();
  const service =
    names.length > 0 && names.length < MOST_CHOICES
      ? { control: 'choice' as const, choices: names.map((value) => ({ value, label: value })), short: false }
      : { description: 'Its name. A service that does not exist yet is created.' };
  return (
    <SchemaForm
      schema={addPin.body}
      overrides={{ title: {}, service }}
      hidden={['query']}
      initial={{ query, service: names.length < MOST_CHOICES ? names[0] : undefined }}
      submitLabel="Pin it"
      onSubmit={(body) =>
        add.mutateAsync({ body }).then((pin) => navigate(withQuery(servicePath(pin.service), range)))
      }
    />
  );
}

export function PinButton(pin: PinProps) {
  return (
    <FormDialog
      title="Pin to a service"
      description="Its page then shows this chart beside its checks, deploys and incidents."
      trigger={
        <Button>
          <Pin /> Pin to a service
        </Button>
      }
    >
      {() => <PinForm {...pin} />}
    </FormDialog>
  );
}

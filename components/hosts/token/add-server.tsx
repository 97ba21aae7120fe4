import { Plus } from 'lucide-react';
import { useState } from 'react';
import { call, statusOf } from '@/components/data/call';
import { useWrite } from '@/components/data/use-write';
import { useViewer } from '@/components/data/viewer';
import { describeFields } from '@/components/form/fields';
import { Form } from '@/components/form/form';
import { FormDialog } from '@/components/form/form-dialog';
import { useForm } from '@/components/form/use-form';
import { Button } from '@/components/ui/button';
import { addHost, getHost } from '@/lib/hosts/contracts';
import { InstallLine, type Issued } from './install-line';

const NAME = {
  placeholder: 'web-1',
  description: 'What kogut calls it, in alerts and in the hosts of a service.',
};
const TAKEN = 'a host has this name and an agent; to install that anew, choose “New token” on its page';

async function hasAgent(name: string, project: string | undefined): Promise<boolean> {
  try {
    return (await call(getHost, { params: { name } }, { project })).lastSeenAt !== null;
  } catch (error) {
    if (statusOf(error) === 404) return false;
    throw error;
  }
}

function Steps({ onDone }: { onDone: () => void }) {
  const form = useForm();
  const project = useViewer()?.project;
  const add = useWrite(addHost);
  const [issued, setIssued] = useState<Issued>();
  if (issued) return <InstallLine issued={issued} onDone={onDone} />;
  const submit = () =>
    form.attempt(addHost.body, form.values, async (typed) => {
      const body = addHost.body.parse(typed);
      // The same operation replaces a token, which would cut that host's agent off.
      if (await hasAgent(body.name, project)) form.refuse([{ field: 'name', message: TAKEN }]);
      else setIssued(await add.mutateAsync({ body }));
    });
  return (
    <Form
      form={form}
      fields={describeFields(addHost.body, { name: NAME })}
      submitLabel="Get the line"
      onSubmit={submit}
    />
  );
}

export function AddServerButton() {
  const trigger = (
    <Button variant="primary">
      <Plus />
      Add a server
    </Button>
  );
  return (
    <FormDialog
      wide
      title="Add a server"
      description="One line installs the agent on a Linux server."
      trigger={trigger}
    >
      {(close) => <Steps onDone={close} />}
    </FormDialog>
  );
}

import { KeyRound } from 'lucide-react';
import { useWrite } from '@/components/data/use-write';
import { FormDialog } from '@/components/form/form-dialog';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { addHost } from '@/lib/hosts/contracts';
import { InstallLine } from './install-line';

function Steps({ name, onDone }: { name: string; onDone: () => void }) {
  const replace = useWrite(addHost);
  if (replace.data) return <InstallLine issued={replace.data} onDone={onDone} />;
  return (
    <div className="flex flex-col gap-3">
      <p>
        Any earlier token stops working at once, so an agent that uses it is cut off until you paste the new
        line. The host keeps its history.
      </p>
      <ErrorText error={replace.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={onDone}>Cancel</Button>
        <Button variant="primary" busy={replace.isPending} onClick={() => replace.mutate({ body: { name } })}>
          Replace the token
        </Button>
      </div>
    </div>
  );
}

export function NewTokenButton({ name }: { name: string }) {
  const trigger = (
    <Button>
      <KeyRound />
      New token
    </Button>
  );
  return (
    <FormDialog wide title={`A new token for ${name}`} trigger={trigger}>
      {(close) => <Steps name={name} onDone={close} />}
    </FormDialog>
  );
}

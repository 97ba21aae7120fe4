import { KeyRound } from 'lucide-react';
import { NewPingUrl, type Timing } from '@/components/check-form/ping-lines';
import { useWrite } from '@/components/data/use-write';
import { FormDialog } from '@/components/form/form-dialog';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { createPingUrl, type HeartbeatFacts } from '@/lib/checks/heartbeats/contracts';

interface PingUrlProps {
  id: string;
  heartbeat: HeartbeatFacts & Timing;
}

function MakeUrl({ id, heartbeat, close }: PingUrlProps & { close: () => void }) {
  const make = useWrite(createPingUrl);
  if (make.data) return <NewPingUrl url={make.data.url} timing={heartbeat} onDone={close} />;
  const { hasUrl, hasFileToken } = heartbeat;
  return (
    <div className="flex flex-col gap-4">
      <p>
        {hasUrl
          ? 'The current URL stops working at once, so every job that calls it needs the new one.'
          : 'The URL is shown once, so have the job at hand.'}
        {hasFileToken && ' The ping_token in kogut.toml keeps working.'}
      </p>
      <ErrorText error={make.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={close}>Cancel</Button>
        <Button
          variant={hasUrl ? 'danger' : 'primary'}
          busy={make.isPending}
          onClick={() => make.mutate({ params: { id } })}
        >
          {hasUrl ? 'Replace' : 'Make URL'}
        </Button>
      </div>
    </div>
  );
}

export function PingUrlButton(props: PingUrlProps) {
  return (
    <FormDialog
      title="Ping URL"
      trigger={
        <Button>
          <KeyRound />
          {props.heartbeat.hasUrl ? 'Replace ping URL' : 'Make ping URL'}
        </Button>
      }
    >
      {(close) => <MakeUrl {...props} close={close} />}
    </FormDialog>
  );
}

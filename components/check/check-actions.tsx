import { Pause, Play } from 'lucide-react';
import { EditCheckButton } from '@/components/check-form/edit-check-button';
import { TestNowButton } from '@/components/check-form/test-now-button';
import { useNavigate } from '@/components/data/link';
import { servicePath } from '@/components/data/paths';
import { useWrite } from '@/components/data/use-write';
import { Button } from '@/components/ui/button';
import { DeleteButton } from '@/components/ui/delete-button';
import { ErrorText } from '@/components/ui/error-text';
import { deleteCheck, pauseCheck } from '@/lib/checks/contracts';
import type { CheckDetail } from './detail';
import { PingUrlButton } from './ping-url-button';

export function CheckActions({ detail: { check, service, heartbeat } }: { detail: CheckDetail }) {
  const pause = useWrite(pauseCheck);
  const remove = useWrite(deleteCheck, { refresh: false });
  const navigate = useNavigate();
  const params = { id: check.id };
  const paused = check.status === 'paused';
  return (
    <>
      <ErrorText error={pause.error} />
      {heartbeat ? (
        <PingUrlButton id={check.id} heartbeat={{ ...heartbeat, everyMs: check.everyMs }} />
      ) : (
        !check.hostDefined && <TestNowButton id={check.id} from={check.from} />
      )}
      {!check.managed && !check.hostDefined && (
        <>
          <Button busy={pause.isPending} onClick={() => pause.mutate({ params, body: { paused: !paused } })}>
            {paused ? <Play /> : <Pause />}
            {paused ? 'Resume' : 'Pause'}
          </Button>
          <EditCheckButton id={check.id} />
          <DeleteButton
            what="check"
            name={check.name}
            loss="Its history is deleted with it."
            onDelete={() => remove.mutateAsync({ params }).then(() => navigate(servicePath(service)))}
          />
        </>
      )}
    </>
  );
}

import clsx from 'clsx';
import { useState } from 'react';
import { Link } from '@/components/data/link';
import { hostPath } from '@/components/data/paths';
import { useLazyRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copyable';
import { StatusMark } from '@/components/ui/status-mark';
import { getHost, type addHost } from '@/lib/hosts/contracts';
import { SECOND } from '@/lib/platform/duration';
import type { Output } from '@/lib/platform/operations/contract';

export type Issued = Output<typeof addHost>;

/** Whether a frame has come with this token, and not only with the one it replaced. */
function useIsConnected({ name, replaced }: Issued): boolean {
  const { data, isFetchedAfterMount } = useLazyRead(
    getHost,
    { params: { name } },
    { refetchInterval: 2 * SECOND },
  );
  const heard = data && isFetchedAfterMount ? (data.lastSeenAt ?? 0) : null;
  const [heardBefore, setHeardBefore] = useState(replaced ? null : 0);
  if (heardBefore === null && heard !== null) setHeardBefore(heard);
  return heard !== null && heardBefore !== null && heard > heardBefore;
}

export function InstallLine({ issued, onDone }: { issued: Issued; onDone: () => void }) {
  const { name, install, token } = issued;
  const isConnected = useIsConnected(issued);
  return (
    <div className="flex flex-col gap-4">
      <Copyable name="Paste this on the server" text={install} />
      <details>
        <summary className="w-fit py-0.5 text-muted">
          Only the token, for an agent that you set up yourself
        </summary>
        <Copyable name="Token" text={token} />
      </details>
      <p className="text-muted">It needs Node 18.15 or later. The token is shown only now.</p>
      <div
        className={clsx(
          'flex flex-wrap items-center gap-3 rounded-xl border px-4 py-3',
          isConnected ? 'border-up/40 bg-up-soft text-up-ink' : 'bg-sunken',
        )}
      >
        <p
          role="status"
          className="flex min-w-0 flex-1 basis-48 items-center gap-2.5 font-medium wrap-anywhere"
        >
          <StatusMark
            status={isConnected ? 'up' : 'pending'}
            className={isConnected ? undefined : 'motion-safe:animate-pulse'}
          />
          {isConnected ? `${name} is connected` : `Waiting for ${name} to report`}
        </p>
        <Button asChild variant={isConnected ? 'primary' : 'secondary'}>
          <Link href={hostPath(name)} onClick={onDone}>
            Open host
          </Link>
        </Button>
      </div>
    </div>
  );
}

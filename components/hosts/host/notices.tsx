import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import { isReporting } from '../verdicts';
import type { HostDetail } from './detail';

function whyNotAdded({ with: holder, host }: HostDetail['checkConflicts'][number]): string {
  if (holder === 'free')
    return 'Its name is free now, so it is added within an hour, or when the agent restarts.';
  const other = {
    file: 'A check in kogut.toml',
    panel: 'A check added in the panel',
    host: `A command check of ${host ?? 'another host'}`,
  };
  return `${other[holder]} has that name. Rename one of the two.`;
}

/** What keeps the page from telling the whole, current truth. */
export function HostNotices({ host }: { host: HostDetail }) {
  const { lastSeenAt, sample, checkConflicts } = host;
  return (
    <>
      {lastSeenAt === null && (
        <Notice tone="paused" title="Its agent has not reported yet">
          Paste the install line on the server, and this page fills by itself. If the line is lost, a new
          token gives another.
        </Notice>
      )}
      {lastSeenAt !== null && host.status === 'down' && (
        <Notice
          tone="paused"
          title={
            <>
              Nothing has come since <Time at={lastSeenAt} />
            </>
          }
        >
          If the server is running, <code>journalctl -u kogut-agent</code> there says why.
        </Notice>
      )}
      {isReporting(host) &&
        sample?.problems?.map(({ source, message }) => (
          <Notice key={source + message} tone="degraded" title={`The agent cannot read ${source}`}>
            {message}
          </Notice>
        ))}
      {checkConflicts.map((conflict, index) => (
        <Notice key={index} tone="degraded" title={`The command check “${conflict.name}” was not added`}>
          {whyNotAdded(conflict)}
        </Notice>
      ))}
    </>
  );
}

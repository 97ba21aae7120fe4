import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copyable';
import { DAY, HOUR, MINUTE } from '@/lib/platform/duration';

export interface Timing {
  cron?: string | null;
  everyMs?: number | null;
}

/** A crontab schedule that runs at least as often as pings are expected. */
function crontabOf({ cron, everyMs }: Timing): string {
  if (cron || !everyMs) return cron ?? '0 3 * * *';
  if (everyMs >= DAY) return everyMs >= 7 * DAY ? '0 3 * * 0' : '0 3 * * *';
  const each = (unit: number) => (everyMs < 2 * unit ? '*' : `*/${Math.floor(everyMs / unit)}`);
  return everyMs >= HOUR ? `0 ${each(HOUR)} * * *` : `${each(MINUTE)} * * * *`;
}

/** The ways for a job to call a ping URL. */
export function PingLines({ url, timing }: { url: string; timing: Timing }) {
  const curl = `curl -fsS -m 10 --retry 5 -o /dev/null ${url}`;
  return (
    <>
      <Copyable name="At the end of a script" text={curl} />
      <Copyable name="In a crontab" text={`${crontabOf(timing)} /path/to/job && ${curl}`} />
      <Copyable name="With duration, exit code and output" text={`kogut run ${url} -- /path/to/job`} />
    </>
  );
}

export function NewPingUrl({ url, timing, onDone }: { url: string; timing: Timing; onDone: () => void }) {
  return (
    <div className="flex flex-col gap-4">
      <p role="status">Copy the URL now. kogut keeps only its hash, and cannot show it again.</p>
      <Copyable name="Ping URL" text={url} />
      <PingLines url={url} timing={timing} />
      <Button variant="primary" className="self-end" autoFocus onClick={onDone}>
        Done
      </Button>
    </div>
  );
}

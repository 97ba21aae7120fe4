import { wallTime } from '@/components/ui/format-time';
import { useNow } from '@/components/ui/reader-clock';
import { expectedAfter } from '@/lib/checks/heartbeats/schedule';
import { describeCron } from './cron-words';

function formatRun(at: number, timeZone: string): string {
  const { day, year, minute } = wallTime(at, timeZone);
  return `${new Date(at).toLocaleDateString('en-US', { timeZone, weekday: 'short' })} ${day} ${year}, ${minute}`;
}

/** A cron expression read back in words, with its next three times. */
export function CronPreview({ schedule }: { schedule: { cron: string; timezone: string } }) {
  const after = (time: number) => expectedAfter(schedule, time, time);
  const first = after(useNow());
  const second = after(first);
  return (
    <div role="group" aria-label="Schedule in words" className="rounded-lg bg-sunken p-3">
      <p className="font-medium">{describeCron(schedule.cron)}</p>
      <p className="mt-1 text-muted">Next, in {schedule.timezone}:</p>
      <ol className="tabular-nums">
        {[first, second, after(second)].map((at) => (
          <li key={at}>{formatRun(at, schedule.timezone)}</li>
        ))}
      </ol>
    </div>
  );
}

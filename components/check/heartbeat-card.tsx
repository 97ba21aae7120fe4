import { describeCron } from '@/components/check-form/cron-words';
import type { Timing } from '@/components/check-form/ping-lines';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { Ago, Due, Elapsed, Time } from '@/components/ui/time';
import type { HeartbeatFacts } from '@/lib/checks/heartbeats/contracts';
import { formatDuration } from '@/lib/platform/duration';

export function HeartbeatCard({ heartbeat }: { heartbeat: HeartbeatFacts & Timing }) {
  const { lastPingAt, expectedAt, runningSince, everyMs, cron, timezone, graceMs } = heartbeat;
  return (
    <Card title="Pings">
      <Facts>
        {runningSince !== null && (
          <Fact name="Running since">
            <Time at={runningSince} precision="second" /> · <Elapsed since={runningSince} />
          </Fact>
        )}
        <Fact name="Last ping">{lastPingAt === null ? 'None yet' : <Ago at={lastPingAt} />}</Fact>
        {expectedAt !== null && (
          <Fact name="Next expected">
            <Time at={expectedAt} /> · <Due at={expectedAt} />
          </Fact>
        )}
        <Fact name="Schedule">
          {cron ? describeCron(cron) : `Every ${formatDuration(everyMs ?? 0)}`}
          {cron && (
            <span className="block text-muted">
              <code>{cron}</code> {timezone}
            </span>
          )}
        </Fact>
        <Fact name="Grace">{formatDuration(graceMs)}</Fact>
      </Facts>
    </Card>
  );
}

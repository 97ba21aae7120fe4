import { PingLines, type Timing } from '@/components/check-form/ping-lines';
import { Card } from '@/components/ui/card';
import type { HeartbeatFacts } from '@/lib/checks/heartbeats/contracts';

function whereTheUrlIs({ hasUrl, hasFileToken }: HeartbeatFacts): string {
  if (hasFileToken) return 'It is this site’s address, then /ping/ and the ping_token from kogut.toml.';
  return hasUrl
    ? 'It was shown once; if it is lost, use “Replace ping URL”.'
    : 'Get one with “Make ping URL”.';
}

export function FirstPing({ heartbeat }: { heartbeat: HeartbeatFacts & Timing }) {
  return (
    <Card
      title="Waiting for the first ping"
      description={`Have the job call its ping URL, written as $PING_URL below. ${whereTheUrlIs(heartbeat)}`}
    >
      <div className="flex flex-col gap-4">
        <PingLines url="$PING_URL" timing={heartbeat} />
        <p className="text-muted">
          This page changes when the ping arrives. In a new heartbeat’s first day, no ping is missed.
        </p>
      </div>
    </Card>
  );
}

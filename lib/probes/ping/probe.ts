import { formatDuration } from '@/lib/platform/duration';
import { conditionsFrom } from '../conditions';
import { Attempt } from '../dial/attempt';
import { createLocate } from '../dial/dial';
import type { Probe, ProbeOptions, ProbeResult } from '../kind';
import { failedResult, judgedResult } from '../results';
import { type Echo, PACKETS } from './echo';
import type { PingFields } from './fields';
import { fping } from './fping';
import { systemPing } from './system-ping';

const TROUBLES = {
  missing: 'kogut cannot ping: install the package fping (or iputils-ping) where the check runs',
  forbidden:
    'kogut may not ping: install the package fping, and allow it raw sockets (the NET_RAW capability)',
  failed: 'kogut cannot ping: neither fping nor ping gave a result',
};

async function ping(address: string, waitMs: number): Promise<Echo> {
  const batched = await fping(address, waitMs);
  if (typeof batched === 'number' || batched === 'lost') return batched;
  const single = await systemPing(address, waitMs);
  return single === 'missing' ? batched : single;
}

/** The first reply from any of the addresses, or else what became of the first address. */
function firstReply(addresses: string[], waitMs: number): Promise<{ address: string; echo: Echo }> {
  return new Promise((resolve) => {
    const outcomes = addresses.map(async (address) => {
      const outcome = { address, echo: await ping(address, waitMs) };
      if (typeof outcome.echo === 'number') resolve(outcome);
      return outcome;
    });
    void Promise.all(outcomes).then(([first]) => resolve(first!));
  });
}

export function createPingProbe(fields: PingFields, { defaultTimeoutMs, limit }: ProbeOptions): Probe {
  const timeoutMs = fields.timeoutMs ?? defaultTimeoutMs;
  const locate = createLocate(
    { host: fields.target, port: null, family: fields.ipFamily ?? null },
    { allowPrivate: true, limit },
  );
  const conditions = conditionsFrom(fields.expect);

  function judge(address: string, echo: Echo): ProbeResult {
    if (typeof echo === 'number')
      return judgedResult(conditions, { latencyMs: echo, summary: `Reply from ${address}` });
    if (echo !== 'lost') return { status: 'unknown', latencyMs: null, detail: TROUBLES[echo] };
    const detail = `No reply from ${address} to ${PACKETS} pings in ${formatDuration(timeoutMs)}`;
    return { status: 'down', latencyMs: null, detail, failedAt: 'connect' };
  }

  return async () => {
    const attempt = new Attempt();
    try {
      // The programs see only vetted IP addresses, never what was typed. The first two span both families.
      const addresses = await attempt.run(timeoutMs, () => locate(attempt));
      const { address, echo } = await firstReply(addresses.slice(0, 2), Math.floor(timeoutMs / PACKETS));
      return { ...judge(address, echo), address: attempt.address };
    } catch (error) {
      return failedResult(error, attempt);
    }
  };
}

import { changes } from '@/lib/changes/schema';
import { recordRuns, type Run } from '@/lib/checks/runs/record';
import { rollUpRuns } from '@/lib/checks/runs/roll-up';
import { checks } from '@/lib/checks/schema';
import { db } from '@/lib/platform/database/client';
import { MINUTE } from '@/lib/platform/duration';
import type { TimeRange } from '@/lib/platform/range';
import { around } from '../shop/kit';
import { momentsBefore, outagesBefore } from './past';
import { randomFrom } from './random';

/** As measured live on a quiet machine. */
const USUAL_MS: Record<string, number> = { http: 1.4, postgres: 7, heartbeat: 5 };

/** Enough runs around each deploy for the worker to judge it. */
async function momentsNearDeploys(): Promise<number[]> {
  const deploys = await db().select({ ts: changes.ts }).from(changes);
  return deploys.flatMap(({ ts }) => Array.from({ length: 16 }, (_, i) => ts + (i - 6.5) * MINUTE));
}

export async function generateRuns({ from, to }: TimeRange): Promise<void> {
  const random = randomFrom(2);
  const moments = [
    ...new Set([...momentsBefore(to, to - from, 10 * MINUTE), ...(await momentsNearDeploys())]),
  ].sort((a, b) => a - b);
  const outages = outagesBefore(to);
  const all = await db().select().from(checks);
  await recordRuns(
    moments.flatMap((ts) =>
      all.map((check): Run => {
        const outage = outages.find((one) => one.service === check.name && ts >= one.from && ts < one.to);
        if (outage) return { check, ts, status: 'down', latencyMs: null, detail: outage.detail };
        const latencyMs = around(USUAL_MS[check.kind]!, random);
        return { check, ts, status: 'up', latencyMs, detail: null, isJob: check.kind === 'heartbeat' };
      }),
    ),
  );
  await rollUpRuns();
}

import { eq } from 'drizzle-orm';
import type { z } from 'zod';
import { silenceLimitMs } from '@/lib/hosts/alerts/silence-limit';
import { findHost } from '@/lib/hosts/find';
import { hostReadings } from '@/lib/hosts/schema';
import { now } from '@/lib/platform/clock';
import { db, type Database } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { callOn, callWorker } from '@/lib/platform/workers/calls';
import type { trial } from '../contracts';
import { probeOptionsOf } from '../defaults';
import { hostNameOf } from '../definition';
import type { ProbedInput } from '../input';
import { trialCall, trialOf } from '../trial';
import { unknownHost } from './require-hosts';
import { wakeAgents } from './topic';

/** For the poll to carry it out, and a frame to carry the answer back. */
const ROUND_TRIP_MS = 15 * SECOND;

async function isPresent(hostId: string): Promise<boolean> {
  const [reading] = await db()
    .select({ sampledAt: hostReadings.sampledAt, facts: hostReadings.facts })
    .from(hostReadings)
    .where(eq(hostReadings.hostId, hostId));
  return now() - (reading?.sampledAt ?? -Infinity) <= silenceLimitMs(reading?.facts?.everyMs);
}

/** Makes one try where the check would run: on its host, or else on a worker. */
export async function tryWhereItRuns(projectId: string, input: ProbedInput): Promise<z.output<typeof trial>> {
  const hostName = hostNameOf(input);
  if (hostName === null) return callWorker(trialCall, input);
  const host = await findHost([projectId], hostName);
  if (!host) throw unknownHost(hostName);
  const timeoutMs = (input.timeoutMs ?? probeOptionsOf(input).defaultTimeoutMs) + ROUND_TRIP_MS;
  const answerer = {
    id: host.id,
    wake: (tx: Database) => wakeAgents(tx, [{ projectId, hostName }]),
  };
  const answer = (await isPresent(host.id)) && (await callOn(answerer, { ...trialCall, timeoutMs }, input));
  return (
    answer || trialOf({ status: 'unknown', latencyMs: null, detail: `The agent on ${hostName} is away` })
  );
}

import type { z } from 'zod';
import { now } from '@/lib/platform/clock';
import { SECOND } from '@/lib/platform/duration';
import type { WorkerCall } from '@/lib/platform/workers/calls';
import type { ProbeResult } from '@/lib/probes/kind';
import { trial } from './contracts';
import { checkInput } from './input';

/** "Test now". The time allows for the longest timeout that a check may have. */
export const trialCall = {
  name: 'try check',
  input: checkInput,
  output: trial,
  timeoutMs: 130 * SECOND,
  mostAtOnce: 8,
} satisfies WorkerCall;

export function trialOf({ status, latencyMs, detail, timings, expiry }: ProbeResult): z.output<typeof trial> {
  return {
    status,
    latencyMs,
    detail,
    timings: timings ?? null,
    expiry: expiry ? { ...expiry, seen: now() } : null,
  };
}

import { SECOND } from '@/lib/platform/duration';
import type { WorkerCall } from '@/lib/platform/workers/calls';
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

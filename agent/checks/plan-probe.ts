import { planRunner, type ProbePlan } from '@/lib/checks/engine/plan-runner';
import { checkInput } from '@/lib/checks/input';
import { MINUTE } from '@/lib/platform/duration';
import { limitTo } from './target-rules';

const detail = 'This agent cannot run such a check; install the newest one';
const UNREADABLE: ProbePlan = {
  everyMs: MINUTE,
  isSeldom: false,
  retries: 0,
  probe: () => Promise.resolve({ status: 'unknown', latencyMs: null, detail }),
  place: null,
};

/** What kogut sends is read as strictly as a request, and can only ever be a network check. */
export function planProbe(given: unknown, targets = ['*']): ProbePlan {
  const input = checkInput.safeParse(given).data;
  if (!input || input.kind === 'heartbeat' || input.kind === 'domain') return UNREADABLE;
  return planRunner(input, limitTo(targets));
}

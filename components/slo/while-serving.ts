import { SECOND } from '@/lib/platform/duration';

/** Spans send no live updates, so a read that has requests is repeated. */
export function whileServing({ state }: { state: { data?: { requests: unknown } } }): number | false {
  return state.data?.requests ? 15 * SECOND : false;
}

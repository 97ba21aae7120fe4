import { setClock } from '@/lib/platform/clock';

/** Stops this process's clock at a time; it then moves only when told to. */
export function stopClockAt(time) {
  let current = new Date(time).getTime();
  setClock(() => current);
  return {
    now: () => current,
    advance: (ms) => (current += ms),
    set: (to) => (current = new Date(to).getTime()),
  };
}

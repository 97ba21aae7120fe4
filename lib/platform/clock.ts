import { processWide } from './process-wide';

const clock = processWide('clock', () => ({ read: (): number => Date.now() }));

/** Milliseconds since the epoch. Everything that stores or compares a time asks here. */
export function now(): number {
  return clock.read();
}

/** Replaces the source of time for this process; `null` returns to the system's. */
export function setClock(read: (() => number) | null): void {
  clock.read = read ?? (() => Date.now());
}

/** Changes only when the system's clock steps. It ignores `setClock`, whose stopped clock would seem to fall back. */
export function systemClockOffset(): number {
  return Math.round(Date.now() - performance.now());
}

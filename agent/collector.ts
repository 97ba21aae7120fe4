import type { Sample } from '@/lib/hosts/frames/fields';

/** Where the agent finds the machine. Tests and containers point these elsewhere. */
export interface Machine {
  /** Holds the host's /proc, /sys and /etc; `/` unless the agent runs in a container. */
  root: string;
  /** Docker's or Podman's sockets. */
  sockets: string[];
}

/** One source of a sample. It keeps its last reading, and may throw: the other sources still count. */
export interface Collector {
  name: string;
  collect(signal: AbortSignal): Partial<Sample> | Promise<Partial<Sample>>;
}

/** Queues a frame for delivery. `at` is a reading of `performance.now()`, the present by default. */
export type Emit = (type: string, data: unknown, at?: number) => void;

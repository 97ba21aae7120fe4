import type { Part } from '@/lib/platform/storage/sink';

export interface HostRef {
  id: string;
  projectId: string;
  name: string;
}

export interface Frame {
  /** On kogut's clock. */
  ts: number;
  data: unknown;
}

/** Turns a delivery's frames of one type, oldest first, into rows that commit with its receipt. */
export type FrameTaker = (host: HostRef, frames: Frame[]) => Part[] | Promise<Part[]>;

import type { Sample } from '@/lib/hosts/frames/fields';

/** Milliseconds from the start of the window that is asked about. The baseline's are negative. */
type At = number;

export type RecordedSpan = [
  traceId: string,
  spanId: string,
  parentId: string,
  service: string,
  name: string,
  otlpKind: number,
  start: At,
  durationMs: number,
  failed: number,
  attributes?: Record<string, string>,
];

export type RecordedLine = [
  at: At,
  service: string,
  severity: string,
  traceId: string,
  spanId: string,
  body: string,
];

export interface RecordedMetric {
  service: string;
  name: string;
  unit: string;
  /** With a count, the points are those of a cumulative histogram, and the value is its sum. */
  points: [at: At, value: number, count?: number][];
}

/** What a system sent over some minutes, and the truth about them. */
export interface Recording {
  entry: string;
  /** A service or a host; null when nothing is wrong. */
  culprit: string | null;
  fault: string;
  /** The truth in more detail, for reading a miss. */
  story?: string;
  durationMs: number;
  spans: RecordedSpan[];
  logs: RecordedLine[];
  metrics: RecordedMetric[];
  deploys: [at: At, service: string, version: string][];
  hosts?: { name: string; services: string[]; samples: [at: At, sample: Sample][] }[];
}

import type { Histogram } from '@/lib/platform/storage/histogram';

export const SPAN_KINDS = ['internal', 'server', 'client', 'producer', 'consumer'] as const;
export type SpanKind = (typeof SPAN_KINDS)[number];

/** What reads over many traces need of a span. Ids are lowercase hex, and times milliseconds with a fraction. */
export interface SpanOutline {
  traceId: string;
  id: string;
  parentId: string | null;
  serviceId: string;
  /** Its name with ids grouped: `GET /users/{id}`. */
  endpoint: string;
  kind: SpanKind;
  start: number;
  durationMs: number;
  failed: boolean;
}

export type AttributeValues = Record<string, unknown>;

export interface Span extends SpanOutline {
  name: string;
  statusMessage: string | null;
  attributes: AttributeValues;
  resource: AttributeValues;
  events: { name: string; ts: number; attributes: AttributeValues }[];
  links: { traceId: string; spanId: string }[];
}

/** Of some requests or calls. Tallies add exactly. */
export interface RequestTally {
  count: number;
  errors: number;
  latency: Histogram;
}

/** An outline as the store gives it, from which the whole span can be loaded. */
export interface FoundSpan extends SpanOutline {
  projectId: string;
  /** A server or consumer span, or a root. */
  isRequest: boolean;
  place: { batch: { lastTs: number; id: number }; index: number };
}

export interface SpanFilter {
  serviceIds?: string[];
  endpoint?: string;
  requestsOnly?: boolean;
  failed?: boolean;
  /** Both ends count. */
  minMs?: number;
  maxMs?: number;
  /** Whole values as text, of the span or its resource. */
  attributes?: Record<string, string>;
  /** The same under any key. */
  value?: string;
}

/** Stands for a service's endpoints past its cap. */
export const OTHER_ENDPOINT = '(other)';

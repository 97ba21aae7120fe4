import type { AttributeValues, Span } from '../span';

/** The spans of one request share the object for an attribute that they have in common. */
export interface Attribute {
  key: string;
  value: unknown;
  /** Its place in the batch that was encoded last, which is quicker to ask than a map. */
  place: number;
}

export interface SpanSource {
  serviceId: string;
  resource: AttributeValues;
}

/** A span on its way into the store. Its ids stay in the request's bytes. */
export interface NewSpan extends Pick<
  Span,
  'name' | 'endpoint' | 'failed' | 'statusMessage' | 'events' | 'links'
> {
  source: SpanSource;
  bytes: Buffer;
  traceIdAt: number;
  idAt: number;
  /** -1 for a root. */
  parentIdAt: number;
  /** Its place in `SPAN_KINDS`. */
  kind: number;
  startMicros: number;
  micros: number;
  isRequest: boolean;
  /** Its endpoint comes from `http.route`. */
  isRouted: boolean;
  ebpf: boolean;
  /** The key of whom it calls. */
  peer: string | null;
  attributes: Attribute[];
}

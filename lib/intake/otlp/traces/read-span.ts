import { DAY } from '@/lib/platform/duration';
import { SPAN_KINDS, type Span } from '@/lib/traces/span';
import type { NewSpan, SpanSource } from '@/lib/traces/store/new-span';
import { KEY_VALUE, readAttribute, readValue, type Attributes, type Value } from '../attributes';
import { isSecretAttribute, scrubText, scrubValue, withoutSecrets } from '../secrets';
import type { Wire } from '../wire';
import { TELLING_ATTRIBUTES, type SentAttribute, type SentSpan } from './interpret';
import { EVENT, LINK, SPAN, STATUS } from './messages';
import { Repeats } from '../repeats';

const LONGEST_MICROS = 400 * DAY * 1000;
const STATUS_UNSET = 0;
const STATUS_ERROR = 2;
const ABSENT = -1;
const MALFORMED = -2;

/** Shared by the many spans that have no events or links. */
const NONE: never[] = [];
function ownList<Item>(list: Item[]): Item[] {
  return list === NONE ? [] : list;
}

/** Where an id's bytes start. One of zeros is as good as none. */
function readId(wire: Wire, length: number): number {
  const end = wire.enter();
  const start = wire.pos;
  wire.pos = end;
  for (let at = start; at < end; at++)
    if (wire.buf[at] !== 0) return end - start === length ? start : MALFORMED;
  return end === start || end - start === length ? ABSENT : MALFORMED;
}

function readEvent(wire: Wire): Span['events'][number] {
  const attributes: Attributes = new Map();
  let [name, ts] = ['', 0];
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === EVENT.tags.name) name = scrubText(wire.string());
    else if (tag === EVENT.tags.timeUnixNano) ts = wire.microseconds() / 1000;
    else if (tag === EVENT.tags.attributes) attributes.set(...readAttribute(wire));
    else wire.pass(tag);
  }
  return { name, ts, attributes: withoutSecrets(attributes) };
}

function readLink(wire: Wire, links: Span['links']): void {
  let [traceAt, spanAt] = [ABSENT, ABSENT];
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === LINK.tags.traceId) traceAt = readId(wire, 16);
    else if (tag === LINK.tags.spanId) spanAt = readId(wire, 8);
    else wire.pass(tag);
  }
  const hex = (at: number, length: number) => wire.buf.toString('hex', at, at + length);
  if (traceAt >= 0 && spanAt >= 0) links.push({ traceId: hex(traceAt, 16), spanId: hex(spanAt, 8) });
}

function readStatus(wire: Wire, span: SentSpan): void {
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === STATUS.tags.message) span.statusMessage = scrubText(wire.string()) || null;
    else if (tag === STATUS.tags.code) {
      const code = wire.uint32();
      span.hasStatus = code !== STATUS_UNSET;
      span.failed = code === STATUS_ERROR;
    } else wire.pass(tag);
  }
}

export function faultOfIds({ traceIdAt, idAt, parentIdAt }: NewSpan): string | undefined {
  if (traceIdAt < 0) return 'a trace id must be 16 bytes (32 hex digits in JSON), not all zero';
  if (idAt < 0) return 'a span id must be 8 bytes (16 hex digits in JSON), not all zero';
  return parentIdAt === MALFORMED
    ? "a parent's id must be empty or 8 bytes (16 hex digits in JSON)"
    : undefined;
}

/** Gives null for a secret. */
function attributeReader(wire: Wire): Repeats<SentAttribute | null> {
  const keys = new Repeats(wire, () => {
    const key = wire.string();
    return { key, isSecret: isSecretAttribute(key), isTelling: TELLING_ATTRIBUTES.has(key) };
  });
  return new Repeats(wire, () => {
    let named = { key: '', isSecret: false, isTelling: false };
    let value: Value = null;
    for (const end = wire.enter(); wire.within(end);) {
      const tag = wire.tag();
      if (tag === KEY_VALUE.tags.key) named = keys.read();
      else if (tag === KEY_VALUE.tags.value) value = readValue(wire, 0);
      else wire.pass(tag);
    }
    return named.isSecret
      ? null
      : { key: named.key, value: scrubValue(value), place: 0, isTelling: named.isTelling };
  });
}

/** Gives the function that reads each span of one request as it was sent, less its secrets. */
export function spanReader(wire: Wire): (source: SpanSource, ebpf: boolean) => SentSpan {
  const names = new Repeats(wire, () => scrubText(wire.string()));
  const attributes = attributeReader(wire);
  const own: SentAttribute[] = [];
  const { tags } = SPAN;

  return (source, ebpf) => {
    const span: SentSpan = {
      source,
      ebpf,
      bytes: wire.buf,
      traceIdAt: ABSENT,
      idAt: ABSENT,
      parentIdAt: ABSENT,
      name: '',
      endpoint: '',
      kind: 0,
      startMicros: 0,
      micros: 0,
      failed: false,
      hasStatus: false,
      statusMessage: null,
      isRequest: false,
      isRouted: false,
      peer: null,
      attributes: NONE,
      events: NONE,
      links: NONE,
    };
    let [endMicros, count] = [0, 0];
    for (const end = wire.enter(); wire.within(end);) {
      const tag = wire.tag();
      if (tag === tags.attributes) {
        const attribute = attributes.read();
        if (attribute) own[count++] = attribute;
      } else if (tag === tags.traceId) span.traceIdAt = readId(wire, 16);
      else if (tag === tags.spanId) span.idAt = readId(wire, 8);
      else if (tag === tags.parentSpanId) span.parentIdAt = readId(wire, 8);
      else if (tag === tags.name) span.name = names.read();
      else if (tag === tags.kind) span.kind = wire.uint32() - 1;
      else if (tag === tags.startTimeUnixNano) span.startMicros = wire.microseconds();
      else if (tag === tags.endTimeUnixNano) endMicros = wire.microseconds();
      else if (tag === tags.status) readStatus(wire, span);
      else if (tag === tags.events) (span.events = ownList(span.events)).push(readEvent(wire));
      else if (tag === tags.links) readLink(wire, (span.links = ownList(span.links)));
      else wire.pass(tag);
    }
    span.attributes = own.slice(0, count);
    if (span.kind < 0 || span.kind >= SPAN_KINDS.length) span.kind = 0;
    span.micros = Math.max(0, Math.min(endMicros - span.startMicros, LONGEST_MICROS));
    return span;
  };
}

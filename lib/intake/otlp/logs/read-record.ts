import { cutText, SEVERITIES, type LogLine } from '@/lib/logs/line';
import { severityOf } from '@/lib/logs/patterns/severity';
import { readAttribute, readValue, textOf, type Attributes, type Value } from '../attributes';
import { scrubValue, withoutSecrets } from '../secrets';
import type { Wire } from '../wire';
import { LOG_RECORD } from './messages';

/** OTLP has four numbers to each severity. */
const NUMBERS_PER_SEVERITY = 4;
const MOST_ATTRIBUTES = 1000;
/** Once the attributes of a line or resource have used up the first, further values are cut at the second. */
const ATTRIBUTE_CHARACTERS = 64 * 1024;
const SHORT_VALUE = 256;

export function keptAttributes(attributes: Attributes): LogLine['attributes'] {
  let left = ATTRIBUTE_CHARACTERS;
  const pairs = Object.entries(withoutSecrets(attributes)).slice(0, MOST_ATTRIBUTES);
  return Object.fromEntries(
    pairs.map(([key, value]) => {
      const [text, longest] = [textOf(value), Math.max(left, SHORT_VALUE)];
      left -= text.length;
      return [cutText(key, SHORT_VALUE), text.length > longest ? cutText(text, longest) : value];
    }),
  );
}

/** An id of another length, or of zeros, means that the line has none. */
function readId(wire: Wire, bytes: number): string | null {
  const end = wire.enter();
  const id = end - wire.pos === bytes ? wire.buf.toString('hex', wire.pos, end) : '';
  wire.pos = end;
  return /[^0]/.test(id) ? id : null;
}

/** Events and exceptions often come without a body. */
function bodyOf(body: Value, attributes: Attributes): string {
  const sent = typeof body === 'string' ? body : textOf(scrubValue(body));
  if (sent) return sent;
  const exception = ['exception.type', 'exception.message'].map((key) => textOf(attributes.get(key)));
  return exception.filter(Boolean).join(': ') || textOf(attributes.get('event.name'));
}

/** The line's service is left to the caller, and its time is 0 when it has none. */
export function readRecord(wire: Wire, resource: LogLine['resource'], scopeName: string): LogLine {
  const { tags } = LOG_RECORD;
  const attributes: Attributes = new Map();
  let [time, observed, number, name] = [0, 0, 0, ''];
  let body: Value = null;
  let traceId: string | null = null;
  let spanId: string | null = null;
  const start = wire.pos;
  for (const end = wire.enter(); wire.within(end);) {
    const tag = wire.tag();
    if (tag === tags.attributes) readAttribute(wire, attributes, 0);
    else if (tag === tags.timeUnixNano) time = wire.milliseconds();
    else if (tag === tags.observedTimeUnixNano) observed = wire.milliseconds();
    else if (tag === tags.severityNumber) number = wire.uint32();
    else if (tag === tags.severityText) name = wire.string();
    else if (tag === tags.body) body = readValue(wire, 0);
    else if (tag === tags.traceId) traceId = readId(wire, 16);
    else if (tag === tags.spanId) spanId = readId(wire, 8);
    else if (tag === tags.eventName) {
      const event = wire.string();
      if (event) attributes.set('event.name', event);
    } else wire.pass(tag);
  }
  if (scopeName) attributes.set('otel.scope.name', cutText(scopeName, SHORT_VALUE));
  const isLarge = wire.pos - start > ATTRIBUTE_CHARACTERS || attributes.size > MOST_ATTRIBUTES;
  return {
    ts: time || observed,
    serviceId: '',
    severity:
      SEVERITIES[Math.ceil(number / NUMBERS_PER_SEVERITY) - 1] ??
      severityOf(name.trim().replace(/[2-4]$/, '')),
    body: bodyOf(body, attributes),
    traceId,
    spanId,
    attributes: isLarge ? keptAttributes(attributes) : withoutSecrets(attributes),
    resource,
  };
}

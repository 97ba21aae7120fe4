import { randomFillSync } from 'node:crypto';
import { SPAN } from '@/lib/intake/otlp/traces/messages';
import { newTraceId, protobufOf, span, type TestSpan } from '@/test/traces/support';

const SPANS_A_TRACE = 4;
const SERVICES = 10;
const NOUNS = ['carts', 'orders', 'users', 'items', 'reviews', 'coupons', 'invoices', 'returns'];
const TEMPLATES = 32;
/** Stand for the values that are written afresh into each request. */
const REQUEST_ID = 'r'.repeat(16);
const USER_ID = 'u'.repeat(6);
const EPOCH = Date.UTC(2020, 0);

const pick = (count: number) => Math.floor(Math.random() * count);

/** A request, its call to another service, that service's request and its query; ten attributes each. */
function traceAt(start: number): TestSpan[] {
  const [front, back] = [`front-${pick(SERVICES / 2)}`, `back-${pick(SERVICES / 2)}`];
  const noun = NOUNS[pick(NOUNS.length)]!;
  const failed = Math.random() < 0.01 || undefined;
  const queryMs = 2 * Math.exp(3 * Math.random() ** 3) + (Math.random() < 0.01 ? 600 * Math.random() : 0);
  const traceId = newTraceId();
  const common = () => ({ 'request.id': REQUEST_ID, 'user.id': USER_ID, 'thread.name': `worker-${pick(8)}` });
  const http = (host: string) => ({
    ...common(),
    'http.request.method': 'GET',
    'http.response.status_code': failed ? 500 : 200,
    'url.scheme': 'https',
    'url.path': `/api/${noun}/${pick(100_000)}`,
    'server.address': host,
    'server.port': 8080,
  });
  const served = (service: string): Partial<TestSpan> => ({
    service,
    name: `GET /api/${noun}/:id`,
    attributes: { ...http(service), 'http.route': `/api/${noun}/:id` },
  });
  const steps: Partial<TestSpan>[] = [
    served(front),
    {
      service: front,
      name: 'GET',
      kind: 'client',
      attributes: { ...http(back), 'network.protocol.version': '1.1' },
    },
    served(back),
    {
      service: back,
      name: `SELECT ${noun}`,
      kind: 'client',
      statusMessage: failed && 'canceling statement due to statement timeout',
      attributes: {
        ...common(),
        'db.system.name': 'postgresql',
        'db.namespace': 'shop',
        'db.operation.name': 'SELECT',
        'db.collection.name': noun,
        'db.query.text': `select id, owner, total, created_at from ${noun} where id = $1`,
        'server.address': 'db',
        'server.port': 5432,
      },
    },
  ];
  let parentId: string | null = null;
  return steps.map((step, depth) => {
    const durationMs = queryMs + 2 * (SPANS_A_TRACE - 1 - depth);
    const made = span({ ...step, traceId, parentId, failed, start: start + depth, durationMs });
    parentId = made.id;
    return made;
  });
}

function placesOf(bytes: Buffer, part: Buffer | string): number[] {
  const places: number[] = [];
  for (let at = bytes.indexOf(part); at >= 0; at = bytes.indexOf(part, at + part.length)) places.push(at);
  return places;
}

function templateOf(head: string, size: number) {
  const spans = Array.from({ length: size / SPANS_A_TRACE }, (_, i) => traceAt(EPOCH + i)).flat();
  const body = protobufOf(spans);
  const bytes = Buffer.concat([Buffer.from(`${head}Content-Length: ${body.length}\r\n\r\n`), body]);
  const hex = (id: string) => placesOf(bytes, Buffer.from(id, 'hex'));
  const roots = spans.filter(({ parentId }) => !parentId);
  const starts = new Set(spans.map(({ start }) => start));
  const startField = (ms: number) =>
    Buffer.of(
      SPAN.tags.startTimeUnixNano,
      ...new Uint8Array(BigUint64Array.of(BigInt(ms) * 1_000_000n).buffer),
    );
  return {
    bytes,
    traceIds: roots.map(({ traceId }) => hex(traceId)),
    // A span's end follows its start, after a tag.
    times: [...starts]
      .flatMap((start) => placesOf(bytes, startField(start)))
      .flatMap((at) => [at + 1, at + 10]),
    requestIds: placesOf(bytes, REQUEST_ID),
    userIds: placesOf(bytes, USER_ID),
  };
}

/** Gives requests of so many spans. Only trace ids, times and two attributes are rewritten, as encoding would cost more than kogut does. */
export function spanRequests(head: string, size: number) {
  const templates = Array.from({ length: TEMPLATES }, () => templateOf(head, size));
  const random = Buffer.alloc(size * 16);
  return (time: number) => {
    const { bytes, traceIds, times, requestIds, userIds } = templates[pick(TEMPLATES)]!;
    const request = Buffer.from(bytes);
    const view = new DataView(request.buffer, request.byteOffset);
    randomFillSync(random);
    const copy = (from: Buffer, start: number, length: number, at: number) => {
      for (let i = 0; i < length; i++) request[at + i] = from[start + i]!;
    };
    traceIds.forEach((places, i) => places.forEach((at) => copy(random, i * 16, 16, at)));
    const shift = BigInt(Math.floor(time) - EPOCH) * 1_000_000n;
    for (const at of times) view.setBigUint64(at, view.getBigUint64(at, true) + shift, true);
    const digits = Buffer.from(random.toString('hex', size * 4));
    requestIds.forEach((at, i) => copy(digits, i * 22, 16, at));
    userIds.forEach((at, i) => copy(digits, i * 22 + 16, 6, at));
    return { request, traceId: random.toString('hex', 0, 16), requestId: digits.toString('latin1', 0, 16) };
  };
}

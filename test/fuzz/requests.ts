import { gzipSync } from 'node:zlib';
import { z } from 'zod';
import { mutateBytes, mutateValue, ODD_TEXTS, oddText, toJson } from './mutate';

const HEADERS = [
  ...['content-type', 'content-encoding', 'accept', 'accept-encoding', 'authorization', 'cookie', 'origin'],
  ...['user-agent', 'referer', 'x-forwarded-for', 'x-forwarded-proto', 'if-none-match', 'last-event-id'],
  ...['mcp-session-id', 'mcp-protocol-version', 'cf-ipcountry'],
];
const OVERSIZED = Buffer.alloc(300 * 1024, '[');
/** Small on the wire, and over every limit once it is unpacked. */
const EXPANDING = Buffer.concat(Array(100).fill(gzipSync(Buffer.alloc(2 ** 20, ' '))));

const jsonSchemas = new Map();
function jsonSchemaOf(schema) {
  if (!jsonSchemas.has(schema))
    jsonSchemas.set(schema, z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }));
  return jsonSchemas.get(schema);
}

const asTexts = (fields) =>
  Object.fromEntries(
    Object.entries(typeof fields === 'object' ? (fields ?? {}) : {})
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, typeof value === 'string' ? value : toJson(value)]),
  );

/** Most mutations end at the schema, so half the time one is sought that gets past it. */
function mutateFields(dice, sample, schema, asReceived = (value) => JSON.parse(toJson(value) || '{}')) {
  const once = (value) => mutateValue(dice, value, schema && jsonSchemaOf(schema));
  if (!schema || dice.oneIn(3)) return once(sample);
  let fields = sample;
  for (let tries = 0, wanted = 1 + dice.below(3); tries < 12 && wanted > 0; tries++) {
    const next = once(fields);
    if (schema.safeParse(asReceived(next)).success) [fields, wanted] = [next, wanted - 1];
  }
  return fields === sample ? once(sample) : fields;
}

/** Stays under the 16 KiB at which Node refuses a request's head. */
const inUrl = (text) => encodeURIComponent(text.toWellFormed().slice(0, 3000)).slice(0, 9000);

export const encodeForm = (fields) =>
  Object.entries(asTexts(fields))
    .map(([name, value]) => `${inUrl(name)}=${inUrl(value)}`)
    .join('&');

/**
 * One wrong request, from a route's valid one. The body is `json` (sent through `wrap`, if any), `form` or
 * `bytes` (sent through `pack`). `schemas` name the fields that the sample leaves out.
 */
export function wrongRequest(dice, route) {
  const {
    method,
    schemas = {},
    wrap = (value) => Buffer.from(toJson(value)),
    pack = (bytes) => bytes,
  } = route;
  const parts = [
    ...(route.json ? Array(8).fill('json') : []),
    ...(route.form ? Array(8).fill('form') : []),
    ...(route.bytes ? Array(8).fill('bytes') : []),
    ...(route.query || schemas.query ? Array(8).fill('query') : []),
    ...(route.path.includes('{') ? Array(3).fill('path') : []),
    ...(route.json || route.form || route.bytes ? ['wire', 'wire'] : []),
    dice.pick(['header', 'project']),
  ];
  const wrong = dice.pick(parts);
  const headers = { 'content-type': 'application/json', ...route.headers };
  let { query = {} } = route;
  let body;
  if (route.json) body = wrap(wrong === 'json' ? mutateFields(dice, route.json, schemas.body) : route.json);
  if (route.bytes) body = pack(wrong === 'bytes' ? mutateBytes(dice, route.bytes) : route.bytes);
  if (route.form) {
    headers['content-type'] = 'application/x-www-form-urlencoded';
    body = Buffer.from(encodeForm(wrong === 'form' ? mutateFields(dice, route.form) : route.form));
  }
  if (wrong === 'query') query = mutateFields(dice, query, schemas.query, asTexts);
  if (wrong === 'project') query = { ...query, project: oddText(dice) };
  if (wrong === 'header')
    headers[dice.pick(HEADERS)] = oddText(dice)
      .replace(/[^ -~]/g, 'é')
      .slice(0, 3000);
  if (wrong === 'wire') {
    const zipped = gzipSync(body);
    const cut = body.subarray(0, dice.below(body.length));
    const plain = [cut, OVERSIZED, Buffer.concat([cut, Buffer.of(0xff)]), Buffer.from(dice.pick(ODD_TEXTS))];
    const isZipped = dice.oneIn(3);
    if (isZipped) headers['content-encoding'] = 'gzip';
    body = dice.pick(isZipped ? [body, mutateBytes(dice, zipped), EXPANDING] : plain);
  }
  const path = route.path.replace(/\{\w+\}/g, () =>
    wrong === 'path' && !dice.oneIn(4)
      ? dice.pick([inUrl(oddText(dice)), inUrl(oddText(dice)), '%ff'])
      : route.thing,
  );
  return { path: `${path}?${encodeForm(query)}`, method, headers, body };
}

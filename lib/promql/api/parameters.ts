import { z } from 'zod';
import { parseDuration, SECOND } from '@/lib/platform/duration';
import { readBody } from '@/lib/platform/http/body';
import { QueryError } from '../result';

const MOST_FORM_BYTES = 256 * 1024;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DURATION = /^(\d+y)?(\d+w)?(\d+d)?(\d+h)?(\d+m)?(\d+s)?(\d+ms)?$/;
const ESCAPED_NAME = /^U__([^_]|_([\da-fA-F]{0,5}|10[\da-fA-F]{4})_)*$/;
const LONGEST_DURATION_MS = 2 ** 63 / 1e6;
const LATEST_MS = 8.64e15;
const rfc3339 = z.iso.datetime({ offset: true });

/** What Prometheus's Go clients send for a range without a start or an end. */
const ENDLESS = new Map([
  ['-292273086-05-16T16:47:06Z', -LATEST_MS],
  ['292277025-08-18T07:12:54.999999999Z', LATEST_MS],
]);

export const badParameter = (name: string, reason: string) =>
  new QueryError('bad_data', `invalid parameter "${name}": ${reason}`);

/** A form's fields come before those of the URL. */
export async function readParameters(request: Request): Promise<URLSearchParams> {
  const { searchParams } = new URL(request.url);
  const isForm = /^application\/x-www-form-urlencoded\b/i.test(request.headers.get('content-type') ?? '');
  if (request.method !== 'POST' || !isForm) return searchParams;
  const form = new URLSearchParams((await readBody(request, MOST_FORM_BYTES)).toString());
  return new URLSearchParams([...form, ...searchParams]);
}

function parseTime(text: string): number | undefined {
  if (NUMBER.test(text)) return Math.max(-LATEST_MS, Math.min(Math.round(Number(text) * SECOND), LATEST_MS));
  return rfc3339.safeParse(text).success ? Date.parse(text) : ENDLESS.get(text);
}

/** In milliseconds. Without a fallback it is required. */
export function timeOf(parameters: URLSearchParams, name: string, fallback?: number): number {
  const text = parameters.get(name) ?? '';
  const time = text === '' ? fallback : parseTime(text);
  if (time !== undefined) return time;
  const reason = `cannot parse ${JSON.stringify(text)} to a valid timestamp`;
  throw badParameter(name, fallback === undefined ? reason : `invalid time value for '${name}': ${reason}`);
}

/** In whole milliseconds. */
export function durationOf(parameters: URLSearchParams, name: string): number {
  const text = parameters.get(name) ?? '';
  const reason = `cannot parse ${JSON.stringify(text)} to a valid duration`;
  const named = DURATION.test(text) ? parseDuration(text) : null;
  const ms = NUMBER.test(text) ? Math.trunc(Math.round(Number(text) * 1e9) / 1e6) : named;
  if (ms === null) throw badParameter(name, reason);
  if (Math.abs(ms) > LONGEST_DURATION_MS) throw badParameter(name, `${reason}. It overflows int64`);
  return ms;
}

export function limitOf(parameters: URLSearchParams): number {
  const text = parameters.get('limit') || '0';
  if (!/^[+-]?\d+$/.test(text))
    throw badParameter('limit', `cannot parse ${JSON.stringify(text)} to an integer`);
  if (Number(text) < 0) throw badParameter('limit', 'limit must be non-negative');
  return Number(text) || Infinity;
}

/** Reads `U__http_2e_status` as `http.status`. What is not escaped soundly stands for itself. */
export function unescapeName(name: string): string {
  if (!ESCAPED_NAME.test(name)) return name;
  return name
    .slice('U__'.length)
    .replace(/_([\da-f]*)_/gi, (_, code: string) => (code ? String.fromCodePoint(parseInt(code, 16)) : '_'));
}

import { createHmac, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import { now } from '@/lib/platform/clock';
import { DAY } from '@/lib/platform/duration';
import { line } from '@/lib/platform/fields';
import { readBody } from '@/lib/platform/http/body';
import { invalidFields, Problem } from '@/lib/platform/http/problem';
import { validate } from '@/lib/platform/validation';
import { link } from '../fields';
import { readSecret, type Provider } from './settings';

const MAX_BODY_BYTES = 5 * 1024 * 1024;
const LATEST_REDELIVERY_MS = 30 * DAY;

const SIGNATURES = {
  github: { header: 'X-Hub-Signature-256', hash: 'sha256', prefix: 'sha256=' },
  vercel: { header: 'X-Vercel-Signature', hash: 'sha1', prefix: '' },
};

/** The body of a delivery, which is decoded only once its signature holds. */
export async function readSigned(request: Request, provider: Provider): Promise<string> {
  const { header, hash, prefix } = SIGNATURES[provider];
  const secret = await readSecret(provider);
  if (!secret)
    throw new Problem(401, `no secret is set for this webhook; set one under Deploys, or in [${provider}]`);
  const signature = request.headers.get(header);
  if (!signature) throw new Problem(401, `${header} is missing; give the webhook its secret`);
  const bytes = await readBody(request, MAX_BODY_BYTES);
  const given = Buffer.from(signature.toLowerCase());
  const expected = Buffer.from(prefix + createHmac(hash, secret).update(bytes).digest('hex'));
  if (given.length !== expected.length || !timingSafeEqual(given, expected))
    throw new Problem(401, `${header} does not match; the webhook's secret is not the one that kogut has`);
  return new TextDecoder().decode(bytes);
}

export function decodeJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Problem(400, 'the payload is not valid JSON');
  }
}

export function parsePayload<Schema extends z.ZodType>(schema: Schema, payload: unknown): z.output<Schema> {
  const result = validate(schema, payload);
  if (!result.faults) return result.value;
  throw invalidFields(result.faults.map(({ path, message }) => ({ field: path.join('.'), message })));
}

// A deploy is not lost over a particular that is missing or odd.
export const anyName = line(300).nullable().catch(null);
export const anyLink = link.nullable().catch(null);

/** An event's own time, so that a late delivery lands where it belongs. One that cannot be right is now. */
export const eventTime = z.coerce
  .date()
  .transform((date) => date.getTime())
  .refine((at) => at <= now() && at > now() - LATEST_REDELIVERY_MS)
  .catch(() => now());

export const sameName = (a: string | null, b: string | null) => a?.toLowerCase() === b?.toLowerCase();

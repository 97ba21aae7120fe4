import type { Attributes, Value } from './attributes';

const SECRET_KEY =
  /(^|[^a-z])(proxy|set)?(authorization|cookies?2?)$|(^|\.)cookies?\.|headers?[._](x[-_])?api[-_]?key$/i;
const URL_CREDENTIALS = /:\/\/[^\s/?#"']{1,1024}@/g;
/** The parameters that sign an address, or stand for a password in it. */
const URL_SECRETS =
  /((?:^|[?&])(?:AWSAccessKeyId|(?:X-(?:Amz|Goog)-)?(?:Signature|Credential|Security-Token)|sig|access_token|api_?key|password)=)[^\s&#"']+/gi;

/** `http.request.header.authorization`, `Set-Cookie`, `HTTP_COOKIE` and their like. */
export const isSecretAttribute = (key: string) => SECRET_KEY.test(key);

export function scrubText(text: string): string {
  const rest = text.includes('@') ? text.replace(URL_CREDENTIALS, '://REDACTED@') : text;
  return rest.includes('=') ? rest.replace(URL_SECRETS, '$1REDACTED') : rest;
}

/** Without secrets at any depth, and fit for JSON. */
export function scrubValue(value: Value): Value {
  if (typeof value === 'string') return scrubText(value);
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (typeof value !== 'object' || value === null) return value;
  return Array.isArray(value) ? value.map(scrubValue) : withoutSecrets(new Map(Object.entries(value)));
}

export function withoutSecrets(attributes: Attributes): Record<string, Value> {
  const kept = [...attributes].filter(([key]) => !isSecretAttribute(key));
  return Object.fromEntries(kept.map(([key, value]) => [key, scrubValue(value)]));
}

import { NoEquivalent } from '../draft';
import type { Row } from './row';

const DEFAULT_STATUS = '200-299';
const CONTENT_TYPES = new Map([
  ['form', 'application/x-www-form-urlencoded'],
  ['xml', 'text/xml; charset=utf-8'],
]);
const FOREIGN_SIGN_INS = new Map([
  ['ntlm', 'NTLM'],
  ['oauth2-cc', 'OAuth 2'],
  ['mtls', 'a client certificate'],
]);

/** The JSONata expressions that are only a path. */
const PLAIN_PATH = /^(\$|(\$\.)?([a-z_]\w*|`[^`"]+`)|\$?\[-?\d+\])(\.([a-z_]\w*|`[^`"]+`)|\[-?\d+\])*$/i;
/** Turns "at least" into "above". */
const HAIR = 1e-6;

function headersOf(monitor: Row, hasBody: boolean): Record<string, string> | undefined {
  // Before there was a choice of method, a user name meant basic authentication.
  const signIn = monitor.has('auth_method')
    ? monitor.text('auth_method')
    : monitor.text('basic_auth_user') && 'basic';
  const foreign = FOREIGN_SIGN_INS.get(signIn);
  if (foreign) throw new NoEquivalent(`kogut's checks do not sign in with ${foreign}`);
  const credentials = `${monitor.text('basic_auth_user')}:${monitor.text('basic_auth_pass')}`;
  const own = monitor.json('headers') ?? {};
  if (typeof own !== 'object' || Array.isArray(own))
    throw new NoEquivalent('its headers are not a JSON object');
  const given: [string, unknown][] = [
    ['Content-Type', hasBody ? CONTENT_TYPES.get(monitor.text('http_body_encoding')) : null],
    ['Authorization', signIn === 'basic' ? `Basic ${Buffer.from(credentials).toString('base64')}` : null],
    ['Authorization', signIn === 'bearer' ? `Bearer ${monitor.text('bearer_token')}` : null],
    ...Object.entries(own),
  ];
  const lastOfEachName = new Map(
    given.flatMap(([name, value]) =>
      value == null
        ? []
        : [[name.toLowerCase(), [name, typeof value === 'string' ? value : JSON.stringify(value)]] as const],
    ),
  );
  return lastOfEachName.size > 0 ? Object.fromEntries(lastOfEachName.values()) : undefined;
}

function comparisonOf(operator: string, expected: string, changes: string[]) {
  const number = expected.trim() === '' ? NaN : Number(expected);
  if (operator === '==') {
    const isLiteral =
      /^(true|false)$/.test(expected) || (Number.isFinite(number) && String(number) === expected);
    if (isLiteral)
      changes.push('expects a JSON number or boolean; make it text if the server sends it in quotes');
    return { equals: isLiteral ? (JSON.parse(expected) as unknown) : expected };
  }
  if (operator === 'contains') {
    changes.push('looks for its text in the whole body, and not only in the JSON field');
    return { bodyContains: expected };
  }
  if (!/^[<>]=?$/.test(operator) || !Number.isFinite(number)) return null;
  const slack = operator.endsWith('=') ? HAIR : 0;
  return operator.startsWith('>') ? { above: number - slack } : { below: number + slack };
}

function jsonAssertions(monitor: Row, changes: string[]): object[] {
  const path = monitor.text('json_path').trim() || '$';
  if (!PLAIN_PATH.test(path)) {
    changes.push('checks only the status: its JSONata expression is more than a path');
    return [];
  }
  const operator = monitor.text('json_path_operator') || '==';
  const comparison = comparisonOf(operator, monitor.text('expected_value'), changes);
  if (!comparison)
    changes.push(`checks only that the JSON field exists: kogut cannot compare it with ${operator}`);
  return [{ json: path.replace(/\.?`([^`]+)`/g, '["$1"]'), ...comparison }];
}

function bodyAssertions(monitor: Row, changes: string[]): object[] {
  const keyword = monitor.text('keyword');
  if (monitor.text('type') === 'json-query') return jsonAssertions(monitor, changes);
  if (monitor.text('type') !== 'keyword' || keyword === '') return [];
  return [monitor.flag('invert_keyword') ? { bodyNotContains: keyword } : { bodyContains: keyword }];
}

export function httpFieldsOf(monitor: Row, changes: string[]) {
  const body = monitor.text('body').trim() ? monitor.text('body') : undefined;
  const method = monitor.text('method').toUpperCase() || 'GET';
  const codes = [...monitor.list('accepted_statuscodes_json'), ...monitor.list('accepted_statuscodes')];
  const status = codes.join(', ') || DEFAULT_STATUS;
  const follows = monitor.flag('maxredirects', true);
  // Left to itself, kogut takes 3xx for up when it does not follow, and does not follow when it expects 3xx.
  const isDefault = follows && status === DEFAULT_STATUS;
  const expect = [...(isDefault ? [] : [{ status }]), ...bodyAssertions(monitor, changes)];
  if (monitor.number('proxy_id')) changes.push('connects directly: checks use no proxy');
  if (monitor.flag('cache_bust')) changes.push('adds no cache buster to the URL');
  return {
    kind: 'http',
    target: monitor.text('url'),
    method: method === 'GET' && !body ? undefined : method,
    headers: headersOf(monitor, body !== undefined),
    body,
    followRedirects: isDefault ? undefined : follows,
    verifyTls: monitor.flag('ignore_tls') ? false : undefined,
    expect: expect.length > 0 ? expect : undefined,
  };
}

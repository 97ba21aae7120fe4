import { type Condition, conditionsFrom, type Test, toCondition } from '../conditions';
import { publicUrl } from '../credentials';
import type { HttpAssertion } from './assertion-fields';
import { compareValue, quote } from './compare-value';
import { type Body, BODY_CAP_IN_WORDS } from './decode-body';
import type { HttpFields } from './fields';
import { parseJsonPath, valueAt } from './json-path';
import type { Arrival } from './redirects';
import { parseStatusPattern } from './status-pattern';

/** What conditions look at. */
interface Observation {
  arrival: Arrival;
  latencyMs: number;
  body: Body;
  /** The parsed body, kept for the next condition; null when it is not JSON. */
  json?: { document: unknown } | null;
}

const AT_THE_CAP = `kogut reads only the first ${BODY_CAP_IN_WORDS}`;

function statusIs(pattern: string | number): Test<Observation> {
  const ranges = parseStatusPattern(pattern) ?? [];
  return ({ arrival: { answer } }) =>
    ranges.some((range) => answer.status >= range[0] && answer.status <= range[1])
      ? null
      : `Expected ${pattern}, got ${answer.status}`;
}

function bodyHas(phrase: string, fields: HttpFields): Test<Observation> {
  return ({ body }) => {
    if ('fault' in body) return body.fault;
    if (body.text.includes(phrase)) return null;
    return `Expected the body to contain ${quote(phrase, fields)}${body.isCut ? `; ${AT_THE_CAP}` : ''}`;
  };
}

function bodyLacks(phrase: string, fields: HttpFields): Test<Observation> {
  return ({ body }) => {
    if ('fault' in body) return body.fault;
    if (body.text.includes(phrase)) return `Expected the body not to contain ${quote(phrase, fields)}`;
    if (!body.isCut) return null;
    const detail = `Cannot tell whether the body contains ${quote(phrase, fields)}: ${AT_THE_CAP}`;
    return { status: 'degraded', detail };
  };
}

export function parseJson(text: string): { document: unknown } | null {
  try {
    return { document: JSON.parse(text) };
  } catch {
    return null;
  }
}

function jsonHas(path: string, assertion: HttpAssertion, fields: HttpFields): Test<Observation> {
  const keys = parseJsonPath(path) ?? [];
  return (seen) => {
    const { body } = seen;
    if ('fault' in body) return body.fault;
    if (body.isCut) return `Cannot read ${path}: the body is too long, and ${AT_THE_CAP}`;
    if (seen.json === undefined) seen.json = parseJson(body.text);
    if (!seen.json) return `Expected JSON with ${path}, but the body is ${body.text ? 'not JSON' : 'empty'}`;
    return compareValue(path, valueAt(seen.json.document, keys), assertion, fields);
  };
}

function headerIs(name: string, assertion: HttpAssertion, fields: HttpFields): Test<Observation> {
  const key = name.toLowerCase();
  const asText = { ...assertion, equals: assertion.equals == null ? null : String(assertion.equals) };
  return ({ arrival }) => {
    const sent = arrival.answer.head.headersDistinct[key]?.join(', ');
    const value = sent && Buffer.from(sent, 'latin1').toString();
    return compareValue(`header ${name}`, value, asText, fields);
  };
}

function endsAt(address: string): Test<Observation> {
  const expected = new URL(address);
  const folder = expected.pathname.replace(/\/?$/, '/');
  return ({ arrival: { url } }) => {
    if (url.origin !== expected.origin || !`${url.pathname}/`.startsWith(folder)) {
      return `Expected to end at ${publicUrl(expected)}, ended at ${publicUrl(url)}`;
    }
    const differing = [...expected.searchParams].some(([name, value]) => {
      return !url.searchParams.getAll(name).includes(value);
    });
    return differing ? `Ended at ${publicUrl(url)}, but with another query than expected` : null;
  };
}

function testsOf(assertion: HttpAssertion, fields: HttpFields): (Test<Observation> | false)[] {
  const { finalUrl, header, bodyContains, bodyNotContains, json } = assertion;
  return [
    finalUrl != null && endsAt(finalUrl),
    header != null && headerIs(header, assertion, fields),
    bodyContains != null && bodyHas(bodyContains, fields),
    bodyNotContains != null && bodyLacks(bodyNotContains, fields),
    json != null && jsonHas(json, assertion, fields),
  ];
}

/** Every condition of a check. Statuses come first, since a wrong one explains the other failures. */
export function conditionsOf(fields: HttpFields, defaultStatus: string): Condition<Observation>[] {
  const assertions = fields.expect ?? [];
  const statuses = assertions.flatMap((assertion) =>
    assertion.status == null ? [] : toCondition(statusIs(assertion.status), assertion),
  );
  const others = conditionsFrom(assertions, (assertion) => testsOf(assertion, fields));
  return [...(statuses.length > 0 ? statuses : [toCondition(statusIs(defaultStatus), {})]), ...others];
}

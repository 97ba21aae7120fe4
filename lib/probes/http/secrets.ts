import { maskUrl, namesCredential, unmaskUrl } from '../credentials';
import { type Audience, MASK } from '../kind';
import type { HttpAssertion } from './assertion-fields';
import type { HttpFields } from './fields';

function headerOf({ headers }: HttpFields, lowerCaseName: string): string | undefined {
  return Object.entries(headers ?? {}).find(([name]) => name.toLowerCase() === lowerCaseName)?.[1];
}

/** Whether an assertion looks at a value that is likely to be a credential. */
export function comparesCredential({ json, header }: HttpAssertion): boolean {
  return namesCredential(json?.split('.').at(-1) ?? header ?? '');
}

function maskAssertion(assertion: HttpAssertion): HttpAssertion {
  const masked = { ...assertion };
  if (masked.finalUrl) masked.finalUrl = maskUrl(masked.finalUrl, 'viewer');
  if (typeof masked.equals === 'string' && comparesCredential(masked)) masked.equals = MASK;
  return masked;
}

export function maskHttp(fields: HttpFields, audience: Audience): HttpFields {
  const masked = { ...fields, target: maskUrl(fields.target, audience) };
  masked.headers &&= Object.fromEntries(
    Object.entries(masked.headers).map(([name, value]) => {
      const isCredential = namesCredential(name) || /^(bearer|basic) /i.test(value);
      return [name, audience === 'viewer' || isCredential ? MASK : value];
    }),
  );
  if (audience === 'viewer') {
    masked.body &&= MASK;
    masked.expect &&= masked.expect.map(maskAssertion);
  }
  return masked;
}

function unmaskAssertion(assertion: HttpAssertion, stored: HttpAssertion | undefined): HttpAssertion {
  const plain = { ...assertion };
  if (plain.finalUrl) plain.finalUrl = unmaskUrl(plain.finalUrl, stored?.finalUrl);
  if (plain.equals === MASK) plain.equals = stored?.equals ?? null;
  return plain;
}

/** A Host header counts, since on a shared address it decides who receives the request. */
function destinationOf(fields: HttpFields, host: string | undefined): string {
  return `${new URL(fields.target).origin} ${host ?? ''}`;
}

function hasSameDestination(fields: HttpFields, stored: HttpFields): boolean {
  const storedHost = headerOf(stored, 'host');
  const host = headerOf(fields, 'host');
  return destinationOf(fields, host === MASK ? storedHost : host) === destinationOf(stored, storedHost);
}

export function unmaskHttp(fields: HttpFields, stored: HttpFields | null): HttpFields {
  const source = stored && hasSameDestination(fields, stored) ? stored : null;
  const plain = { ...fields, target: unmaskUrl(fields.target, source?.target) };
  plain.headers &&= Object.fromEntries(
    Object.entries(plain.headers).flatMap(([name, given]) => {
      const value = given === MASK ? source && headerOf(source, name.toLowerCase()) : given;
      return value == null ? [] : [[name, value]];
    }),
  );
  if (plain.body === MASK) plain.body = source?.body ?? null;
  plain.expect &&= plain.expect.map((assertion, index) =>
    unmaskAssertion(assertion, source?.expect?.[index]),
  );
  return plain;
}

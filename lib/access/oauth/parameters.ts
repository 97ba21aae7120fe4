import { namesResource, resourceOf } from './addresses';
import { OAuthError } from './error';

/** A parameter without a value counts as left out (RFC 6749, 3.1). */
export function optional(parameters: URLSearchParams, name: string): string | undefined {
  const [value, another] = parameters.getAll(name).filter(Boolean);
  if (another) throw new OAuthError('invalid_request', `${name} is given more than once`);
  if (value?.includes('\0')) throw new OAuthError('invalid_request', `${name} contains a NUL character`);
  return value;
}

export function required(parameters: URLSearchParams, name: string): string {
  const value = optional(parameters, name);
  if (!value) throw new OAuthError('invalid_request', `${name} is required`);
  return value;
}

/** Older clients name no resource, and there is only one that they can mean. */
export function assertResource(parameters: URLSearchParams, issuer: string): void {
  if (parameters.getAll('resource').some((given) => given && !namesResource(given, issuer)))
    throw new OAuthError('invalid_target', `resource must be ${resourceOf(issuer)}`);
}

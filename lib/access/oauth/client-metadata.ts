import { z } from 'zod';
import { storable } from '@/lib/platform/database/storable';
import { validate } from '@/lib/platform/validation';
import { OAuthError } from './error';
import { isSafeRedirect } from './redirects';

export const MOST_METADATA_BYTES = 16 * 1024;
const LONGEST_NAME = 60;

const metadata = z.object({
  client_id: z.unknown().optional(),
  client_name: z.string().nullish(),
  redirect_uris: z.array(z.string()).min(1).max(20),
  token_endpoint_auth_method: z.string().nullish(),
});

/** Reads what a client says of itself (RFC 7591), leaving out the redirects that kogut would never follow. */
export function readMetadata(json: unknown) {
  const result = validate(metadata, json);
  if (result.faults) {
    const reasons = result.faults.map(
      ({ path, message }) => `${path.join('.') || 'the metadata'}: ${message}`,
    );
    throw new OAuthError('invalid_client_metadata', reasons.join('; '));
  }
  const { value } = result;
  const redirectUris = value.redirect_uris.filter(isSafeRedirect);
  if (redirectUris.length === 0) {
    throw new OAuthError(
      'invalid_redirect_uri',
      'redirect_uris must hold an https, loopback or app address without a fragment or a password',
    );
  }
  // Invisible and direction-changing characters could make the consent page read differently.
  const name = (value.client_name ?? '').replace(/[\s\p{C}]+/gu, ' ').trim();
  return {
    claimedId: value.client_id,
    name: storable(name, LONGEST_NAME) || 'an unnamed agent',
    redirectUris,
    authMethod: value.token_endpoint_auth_method,
  };
}

import { issuerOf, resourceOf, SCOPE } from './addresses';
import { takesDocuments } from './client-document';
import { AUTH_METHODS, GRANT_TYPES } from './clients';

/** RFC 9728. */
export async function describeResource(request: Request) {
  const issuer = await issuerOf(request);
  return {
    resource: resourceOf(issuer),
    resource_name: 'kogut',
    authorization_servers: [issuer],
    scopes_supported: [SCOPE],
    bearer_methods_supported: ['header'],
  };
}

/** RFC 8414. */
export async function describeServer(request: Request) {
  const issuer = await issuerOf(request);
  return {
    issuer,
    authorization_endpoint: `${issuer}/oauth/authorize`,
    token_endpoint: `${issuer}/oauth/token`,
    registration_endpoint: `${issuer}/oauth/register`,
    revocation_endpoint: `${issuer}/oauth/revoke`,
    scopes_supported: [SCOPE],
    response_types_supported: ['code'],
    response_modes_supported: ['query'],
    grant_types_supported: GRANT_TYPES,
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: AUTH_METHODS,
    revocation_endpoint_auth_methods_supported: AUTH_METHODS,
    client_id_metadata_document_supported: takesDocuments(),
    authorization_response_iss_parameter_supported: true,
  };
}

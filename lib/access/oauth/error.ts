type Code =
  | 'invalid_request'
  | 'invalid_client'
  | 'invalid_grant'
  | 'invalid_target'
  | 'invalid_redirect_uri'
  | 'invalid_client_metadata'
  | 'unsupported_grant_type'
  | 'unsupported_response_type';

/** A refusal in OAuth's own words, which clients act on. */
export class OAuthError extends Error {
  constructor(
    readonly code: Code,
    description: string,
  ) {
    super(description);
  }

  get fields() {
    return { error: this.code, error_description: this.message };
  }
}

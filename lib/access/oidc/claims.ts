import { claimedEmail, type Claims } from '../methods/rules';

type Source = Record<string, unknown>;

function valueAt(source: Source, claim: string): unknown {
  // A claim's own name may have dots, as Auth0's URLs do.
  return (
    source[claim] ??
    claim.split('.').reduce<unknown>((value, key) => (value as Source | null | undefined)?.[key], source)
  );
}

/** Providers differ in what they put into the ID token and what into userinfo, so both are read. */
export function readClaims(sources: Source[], groupsClaim: string): Claims | null {
  const email = sources.map((source) => claimedEmail(source.email)).find(Boolean);
  if (!email) return null;
  const verdicts = sources
    .filter((source) => claimedEmail(source.email) === email)
    // Amazon Cognito says it in a string.
    .map((source) => String(source.email_verified));
  return {
    email,
    verified: verdicts.includes('true') && !verdicts.includes('false'),
    groups: sources
      .flatMap((source) => valueAt(source, groupsClaim))
      .filter((group) => typeof group === 'string'),
  };
}

/** For a token that Auth.js has already validated. */
export function payloadOf(idToken: string): Source {
  return JSON.parse(Buffer.from(idToken.split('.')[1] ?? '', 'base64url').toString()) as Source;
}

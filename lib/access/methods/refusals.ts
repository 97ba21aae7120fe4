/** Why someone was turned away. Only the key travels in the URL, so no link can put its own words on the page. */
const REFUSALS = {
  'not-allowed': 'Your account is not in a domain or group that may use this kogut. Ask an admin to add you.',
  unverified:
    'Your provider has not verified your email address, so it cannot be used here. Verify it there and try again.',
  'no-email': 'Your provider sent no email address. Ask an admin to check its scopes.',
  claimed:
    'Someone signed in with this email address without verifying it. Ask an admin to remove that account.',
  removed: 'Your account was removed from kogut.toml. Ask an admin to add it again.',
  denied: 'The provider did not sign you in. Try again.',
  expired: 'The sign-in took too long, or began in another browser. Try again.',
  failed: "Signing in through the provider failed. kogut's log has the cause.",
  'proxy-silent':
    'This kogut expects its proxy to say who you are, and no proxy that it believes did. Open it at its public address.',
  'keys-only':
    'Passwords are off and no provider is set, so only keys work. Change [auth] in kogut.toml to sign in.',
} as const;

export type Refusal = keyof typeof REFUSALS;

export function refusalSentence(key: unknown): string | undefined {
  return Object.entries(REFUSALS).find(([known]) => known === key)?.[1];
}

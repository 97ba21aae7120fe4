import { domainToASCII } from 'node:url';

const MOST_BYTES = { local: 64, whole: 254 };
// Without % and !, with which some servers relay to another address, and ?, which starts an encoded word.
const LOCAL_PART = /^[\p{L}\p{M}\p{N}#$&'*+/=^_`{|}~.-]+$/u;
const STRAY_DOT = /^\.|\.\.|\.$/;
const DOMAIN = /^([a-z\d]([a-z\d-]{0,61}[a-z\d])?\.)+[a-z][a-z\d-]{1,62}$/;

/** One address in its stored form, from what a person typed or pasted. Null for anything else. */
export function readAddress(typed: string): string | null {
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .toLowerCase();
  const bare = /^[^<>@\p{Cc}]*<([^<>]*)>$/u.exec(text)?.[1] ?? text.replace(/^mailto:/, '');
  if (bare.length > 2 * MOST_BYTES.whole || /[\p{Cc}%/\\?#:](?=[^@]*$)|\p{Cc}/u.test(bare)) return null;
  const [local = '', typedDomain = '', ...more] = bare.split('@').map((part) => part.trim());
  const domain = domainToASCII(typedDomain).replace(/\.$/, '');
  const address = `${local}@${domain}`;
  const fits = Buffer.byteLength(local) <= MOST_BYTES.local && Buffer.byteLength(address) <= MOST_BYTES.whole;
  const isWellFormed = LOCAL_PART.test(local) && !STRAY_DOT.test(local) && DOMAIN.test(domain);
  return more.length === 0 && fits && isWellFormed ? address : null;
}

/** The same for the spellings that providers deliver to one inbox. */
export function inboxOf(address: string): string {
  const [local = '', domain = ''] = address.split('@');
  return `${local.replace(/\+.*|\./g, '')}@${domain === 'googlemail.com' ? 'gmail.com' : domain}`;
}

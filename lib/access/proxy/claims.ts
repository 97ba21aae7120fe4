import { timingSafeEqual } from 'node:crypto';
import { peerIsAmong } from '@/lib/platform/http/client-address';
import { hashToken } from '@/lib/platform/secrets';
import { claimedEmail, type Claims } from '../methods/rules';
import type { AuthProxy } from '../methods/settings';

// Headers arrive as Latin-1, and proxies write UTF-8.
function headerText({ headers }: Request, name: string | undefined): string {
  return Buffer.from((name && headers.get(name)) ?? '', 'latin1').toString();
}

function hasSecret(request: Request, { secretHash, secretHeader }: AuthProxy): boolean {
  if (!secretHash) return true;
  return timingSafeEqual(Buffer.from(hashToken(headerText(request, secretHeader))), Buffer.from(secretHash));
}

/** Who the proxy says is asking. Null when it names nobody, or the request is not the proxy's. */
export function proxyClaims(request: Request, proxy: AuthProxy): Claims | null {
  const email = claimedEmail(headerText(request, proxy.emailHeader));
  if (!email || !peerIsAmong(request, proxy.from) || !hasSecret(request, proxy)) return null;
  const groups = headerText(request, proxy.groupsHeader).split(proxy.groupsSeparator);
  return { email, verified: true, groups: groups.map((group) => group.trim()) };
}

import { configuredUrl } from '../server-settings';
import { Problem } from './problem';

/** A write that a browser authenticates by itself must come from kogut's own pages. */
export async function assertOwnOrigin(request: Request): Promise<void> {
  const origin = request.headers.get('origin') ?? '';
  const configured = await configuredUrl();
  const host = request.headers.get('host')?.toLowerCase();
  const isOwn = configured ? origin === configured : URL.canParse(origin) && new URL(origin).host === host;
  if (!isOwn)
    throw new Problem(403, `the Origin header must be ${configured ?? 'the address of this kogut'}`);
}

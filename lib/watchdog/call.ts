import { STATUS_CODES } from 'node:http';
import { SECOND } from '@/lib/platform/duration';
import { linkBase } from '@/lib/platform/server-settings';
import { DialError } from '@/lib/probes/dial/dial-error';
import { sendRequest } from '@/lib/probes/dial/send-request';
import { targetOf, type Watchdog } from './stored';

const TIMEOUT_MS = 10 * SECOND;

/** Makes one call, and returns why it failed, or null. Viewers read that, so it names only the host. */
export async function callWatchdog(watchdog: Watchdog): Promise<string | null> {
  const { url, token } = targetOf(watchdog);
  const request = token
    ? {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ url: await linkBase() }),
      }
    : { method: 'GET' };
  try {
    const { status } = await sendRequest({ ...request, url, timeoutMs: TIMEOUT_MS, allowPrivate: true });
    if (status < 300) return null;
    const answered = `It answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
    if (status < 400) return `${answered}; redirects are not followed, so give the final URL`;
    return token && status === 401 ? `${answered}; the edge was started with another token` : answered;
  } catch (error) {
    if (error instanceof DialError) return error.message;
    throw error;
  }
}

import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { SECOND } from '@/lib/platform/duration';
import { errorMessage } from '@/lib/platform/errors';
import { sendRequest } from '@/lib/probes/dial/send-request';
import { readTarget } from '@/lib/probes/http/target';

/** The longest that reporting holds up the end, the wait for the start's report included. */
const END_WITHIN_MS = 5 * SECOND;
const START_WITHIN_MS = 2.5 * SECOND;
const RETRY_GAPS_MS = [250, 750];

interface Failure {
  /** Names at most the host, since the path is a secret. */
  reason: string;
  mayPass: boolean;
}

async function ping(base: URL, suffix: string, timeoutMs: number, body?: Buffer): Promise<Failure | null> {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/${suffix}`;
  const headers = { 'content-type': 'text/plain' };
  try {
    const { status } = await sendRequest({
      url,
      method: 'POST',
      headers,
      body,
      timeoutMs,
      allowPrivate: true,
    });
    if (status < 300) return null;
    const hint = status === 404 ? '; the ping URL is wrong, or was replaced' : '';
    return { reason: `${url.host} answered ${status}${hint}`, mayPass: status >= 500 || status === 429 };
  } catch (error) {
    return { reason: errorMessage(error), mayPass: true };
  }
}

/** Reports a start. The returned function reports the end, and resolves with why it could not, or null. */
export function reportStart(typedUrl: string): (code: number, output: Buffer) => Promise<string | null> {
  const url = readTarget(typedUrl);
  // A token by itself would be looked up as a host name.
  if (!url || url.pathname === '/')
    return () => Promise.resolve('the ping URL must look like https://kogut.acme.test/ping/TOKEN');
  // A push URL knows neither starts nor exit codes, but its token is also a ping token.
  url.pathname = url.pathname.replace(/\/api\/push(?=\/[^/]+\/*$)/, '/ping');
  url.searchParams.set('rid', randomUUID());
  const started = ping(url, 'start', START_WITHIN_MS);

  return async (code, output) => {
    const deadline = performance.now() + END_WITHIN_MS;
    const leftMs = () => Math.round(deadline - performance.now());
    // A start that arrived after the end would leave the run open.
    await started;
    let failure = await ping(url, String(code), leftMs(), output);
    for (const gapMs of RETRY_GAPS_MS) {
      if (!failure?.mayPass || leftMs() < gapMs + SECOND) break;
      await pause(gapMs);
      failure = await ping(url, String(code), leftMs(), output);
    }
    return failure?.reason ?? null;
  };
}

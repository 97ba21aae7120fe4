import { isIgnored } from './own-visits';
import { safely } from './safely';

/** Throws if `fields` cannot be written as JSON, or are too large. */
export type Send = (type: 'pageview' | 'event' | 'error' | 'vitals', fields: object) => void;

const MOST_BYTES = 8192;

// Enough for any view or error to fit.
const shorten = (key: string, value: unknown) =>
  typeof value === 'string' ? value.slice(0, key === 'url' ? 2000 : key === 'message' ? 300 : 1000) : value;

export const senderFor =
  (endpoint: URL, site?: string): Send =>
  (type, fields) => {
    const body = JSON.stringify({ type, site, url: location.href, ...fields }, shorten);
    if (new Blob([body]).size > MOST_BYTES) throw new RangeError();
    const post = safely(() => {
      // A text body needs no preflight. `sendBeacon` would send cookies.
      if (!isIgnored())
        fetch(endpoint, { method: 'POST', body, keepalive: true, credentials: 'omit' }).catch(() => {});
    });
    if ((document as { prerendering?: boolean }).prerendering)
      document.addEventListener('prerenderingchange', post);
    else post();
  };

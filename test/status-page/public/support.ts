import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, vi } from 'vitest';

/** Asks a loopback server under any Host, which `fetch` cannot. */
async function ask(base, path, { method = 'GET', body, ...headers } = {}) {
  const [response] = await once(request(base, { path, method, headers, agent: false }).end(body), 'response');
  const bytes = await buffer(response);
  const isZipped = response.headers['content-encoding'] === 'gzip' && bytes.length > 0;
  const text = String(isZipped ? gunzipSync(bytes) : bytes);
  return { status: response.statusCode, headers: response.headers, text };
}

export function publicOf(kogut) {
  const get = (path, options) => ask(kogut.web.nextUrl(), path, options);
  return {
    get,
    /** Waits until every web process passes. */
    until: (path, check, options) =>
      vi.waitFor(
        async () => {
          for (const url of kogut.web.urls) check(await ask(url, path, options));
        },
        { timeout: 20_000 },
      ),
    async write(method, path, body) {
      const answer = await kogut.admin.send(method, `/api/v1/${path}`, body);
      expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
      return answer.body;
    },
    preview: async () => (await kogut.admin.get('/api/v1/status-preview')).body,
  };
}

export const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><script>alert(1)</script></svg>';
export const dataUrl = (text) => `data:image/svg+xml;base64,${btoa(text)}`;

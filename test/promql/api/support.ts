import { compressSync } from 'snappy';
import { expect } from 'vitest';
import { encodeWrite, WRITE_HEADERS } from '../../support/remote-write';

export async function remoteWrite(url, credentials, series, metadata) {
  const response = await fetch(url, {
    method: 'POST',
    headers: { ...WRITE_HEADERS, ...credentials },
    body: compressSync(encodeWrite(series, metadata)),
  });
  expect(response.status, await response.text()).toBe(204);
}

/** Asks a Prometheus API. `parameters` are an object or pairs. */
export async function askApi(base, path, parameters = {}, { method = 'GET', headers } = {}) {
  const form = new URLSearchParams(parameters);
  const isPost = method === 'POST';
  const response = await fetch(`${base}/api/v1/${path}${isPost ? '' : `?${form}`}`, {
    method,
    headers,
    body: isPost ? form : undefined,
  });
  const text = await response.text();
  return { status: response.status, text, body: JSON.parse(text) };
}

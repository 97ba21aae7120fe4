import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, inject, test } from 'vitest';
import { operations } from '@/lib/root/operations';
import { useKogut } from '../support/kogut';
import { ROOT } from '../support/process';

const kogut = useKogut({ worker: false });

/** For each route file, a request and the answer that shows that kogut gave it, and not Next.js. */
const SAMPLES = {
  '.well-known': ['GET /.well-known/oauth-authorization-server', 200, 'token_endpoint'],
  agent: ['GET /agent/v1/poll', 401, 'token'],
  api: ['GET /api/v1/openapi.json', 200, 'openapi'],
  assets: ['POST /assets/missing.js', 404, 'no such route'],
  auth: ['GET /auth/csrf', 200, 'csrfToken'],
  e: ['POST /e', 400, 'send the event'],
  healthz: ['GET /healthz', 503, 'no worker is running'],
  hooks: ['POST /hooks/github', 401, 'this webhook'],
  mcp: ['POST /mcp', 401, 'OAuth'],
  metrics: ['GET /metrics', 401, 'sign in'],
  oauth: ['POST /oauth/token', 400, 'error'],
  ping: ['GET /ping/unknown', 404, 'not found'],
  prometheus: ['GET /prometheus/api/v1/labels', 401, 'errorType'],
  status: ['GET /status', 200, '<html'],
  v1: ['POST /v1/traces', 401, 'token'],
};
/** The front hands these to Next.js, which only the second run of the API tests has. */
const BESIDE_PAGES = ['assets', 'auth'];

const folderOf = (path) => path.replace(/^\//, '').split('/')[0];
const routeFiles = readdirSync(join(ROOT, 'app'), { recursive: true }).filter((path) =>
  path.endsWith('/route.ts'),
);

test('every route file has a sample, and every operation a route file', () => {
  expect(routeFiles.map(folderOf).sort()).toEqual(Object.keys(SAMPLES));
  expect(routeFiles.filter((path) => !dirname(path).includes('[...'))).toEqual([]);
  const paths = operations.map(({ contract }) => contract.path);
  expect(paths.filter((path) => !(folderOf(path) in SAMPLES))).toEqual([]);
});

describe('each route file answers', () => {
  const served = Object.keys(SAMPLES).filter((name) => inject('serverless') || !BESIDE_PAGES.includes(name));
  test.for(served)('%s', async (name) => {
    const [request, status, text] = SAMPLES[name];
    const [method, path] = request.split(' ');
    for (const url of kogut.web.urls) {
      const response = await fetch(url + path, { method });
      expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(text)]);
    }
  });
});

import { request as forward } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addToken } from '@/lib/access/tokens';
import { db } from '@/lib/platform/database/client';
import { useKogut } from '../support/kogut';
import { ROOT, startProgram } from '../support/process';
import { startServer } from '../support/servers';

/**
 * The suite's other scenarios do not apply. They call its own fixture tools and prompts by name (tools-call-*,
 * prompts-get-*, json-schema-2020-12, elicitation-*, server-sse-polling), or need a capability that kogut does
 * not declare (resources-*, logging-set-level, completion-complete). It has none for revision 2026-07-28.
 */
const SCENARIOS = [
  'server-initialize',
  'ping',
  'tools-list',
  'prompts-list',
  'server-sse-multiple-streams',
  'dns-rebinding-protection',
];

let authorization;
let proxy;

beforeAll(async () => {
  // The suite cannot send a token, so this adds one.
  proxy = await startServer((request, response) => {
    const options = { method: request.method, headers: { ...request.headers, authorization } };
    const passed = forward(kogut.web.nextUrl() + request.url, options, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(passed.on('error', () => response.destroy()));
  });
  process.env.KOGUT_PUBLIC_URL = proxy.url;
});

const kogut = useKogut({ worker: false, setUp: false });

beforeAll(async () => {
  const { token } = await addToken(db(), { scope: 'mcp', label: 'conformance', projectId: null });
  authorization = `Bearer ${token}`;
});

afterAll(async () => {
  delete process.env.KOGUT_PUBLIC_URL;
  await proxy.stop();
});

test.each(SCENARIOS)('the official conformance suite passes %s', async (scenario) => {
  const { code, stdout, stderr } = await startProgram([
    process.execPath,
    `--loader=${join(ROOT, 'test/integration/conformance-hooks.js')}`,
    join(ROOT, 'node_modules/@modelcontextprotocol/conformance/dist/index.js'),
    ...['server', '--url', `${proxy.url}/mcp`, '--scenario', scenario],
  ]).ended;
  expect(code, stdout + stderr).toBe(0);
  expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
});

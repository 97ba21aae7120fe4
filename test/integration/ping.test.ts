import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { run } from '../probes/kind-support';
import { createFolder } from '../support/process';

test.each([
  ['fping', 200],
  ['ping', 3],
])('the real %s reaches %i loopback addresses', async (program, length) => {
  const folder = createFolder();
  onTestFinished(() => (vi.unstubAllEnvs(), folder.remove()));
  const path = execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();
  symlinkSync(path, join(folder.path, program));
  vi.stubEnv('PATH', folder.path);

  const addresses = Array.from({ length }, (_, index) => `127.0.0.${index + 1}`);
  expect(await Promise.all(addresses.map((address) => run('ping', address)))).toMatchObject(
    addresses.map((address) => ({
      status: 'up',
      detail: `Reply from ${address}`,
      latencyMs: expect.any(Number),
    })),
  );
});

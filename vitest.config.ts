import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

/** These mock a module, or need a process in which nothing has happened yet. */
const ALONE = 'test/**/*.alone*.test.ts';

export const resolve = { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } };
export const globalSetup = ['test/support/global-setup.ts'];
export const common = {
  env: { KOGUT_LOG_LEVEL: process.env.KOGUT_LOG_LEVEL ?? 'silent' },
  // next-auth imports `next/server` in a way that only a bundler resolves.
  server: { deps: { inline: ['next-auth'] } },
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 50 } },
};

// Importing kogut takes longer than most tests do, so the other files share their processes.
const together = { include: ['test/**/*.test.ts'], exclude: ['test/integration/**', ALONE], isolate: false };

export default defineConfig({
  resolve,
  test: {
    globalSetup,
    maxWorkers: 2,
    projects: [
      { resolve, test: { ...common, ...together, name: 'together' } },
      { resolve, test: { ...common, include: [ALONE], name: 'alone' } },
    ],
  },
});

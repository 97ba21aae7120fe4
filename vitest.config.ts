import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': fileURLToPath(new URL('.', import.meta.url)) } },
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/integration/**'],
    globalSetup: ['test/support/global-setup.ts'],
    env: { KOGUT_LOG_LEVEL: process.env.KOGUT_LOG_LEVEL ?? 'silent' },
    // next-auth imports `next/server` in a way that only a bundler resolves.
    server: { deps: { inline: ['next-auth'] } },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000, interval: 50 } },
    maxWorkers: 2,
  },
});

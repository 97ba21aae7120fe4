import type {} from 'vitest';
import { defineConfig } from 'vitest/config';
import { common, globalSetup, resolve } from './vitest.config.ts';

export default defineConfig({
  resolve,
  test: {
    ...common,
    globalSetup,
    maxWorkers: 2,
    include: ['test/integration/**/*.test.ts', 'test/**/*.api.test.ts'],
    provide: { serverless: true },
  },
});

declare module 'vitest' {
  interface ProvidedContext {
    /** Web runs as two `next start` processes behind PgBouncer. */
    serverless: boolean;
  }
}

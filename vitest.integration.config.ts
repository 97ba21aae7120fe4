import type {} from 'vitest';
import { defineConfig } from 'vitest/config';
import base from './vitest.config.ts';

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['test/integration/**/*.test.ts', 'test/**/*.api.test.ts'],
    exclude: [],
    provide: { serverless: true },
  },
});

declare module 'vitest' {
  interface ProvidedContext {
    /** Web runs as two `next start` processes behind PgBouncer. */
    serverless: boolean;
  }
}

import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: { executablePath: findChromium() }, trace: 'retain-on-failure' },
});

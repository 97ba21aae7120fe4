import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  // Each file has a kogut of its own, and its tests run in order.
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: { executablePath: findChromium() },
    actionTimeout: 30_000,
    // Filming every test is costly, and the snapshots show the page at each step.
    trace: { mode: 'retain-on-failure', screenshots: false },
  },
});

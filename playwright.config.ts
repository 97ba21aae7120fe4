import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/chromium';

/** Every screen in every theme and width, and the demo, take minutes. The integration suite runs them. */
const SLOW = ['screens.spec.ts', 'demo.spec.ts'];

export default defineConfig({
  testDir: 'test/e2e',
  projects: [
    { name: 'quick', testMatch: '*.spec.ts', testIgnore: SLOW },
    { name: 'slow', testMatch: SLOW },
  ],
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

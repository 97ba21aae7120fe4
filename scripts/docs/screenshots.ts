// Retakes docs/images from one run of the built demo, with its bad deploy switched on.
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { startDemo } from '@/test/support/demo';
import { findChromium } from '../chromium.js';

/** Long enough for the failures to show in charts, and for the diagnosis to follow them. */
const OUTAGE_MS = 120_000;

const demo = await startDemo();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage({ baseURL: demo.url, viewport: { width: 1280, height: 800 } });
  async function capture(name: string) {
    // Charts are drawn once their size is known, and the map then moves into view.
    await sleep(3000);
    await page.screenshot({ path: `docs/images/${name}.png` });
  }

  await demo.flip('bad-deploy', 'on');
  await page.goto('/');
  await sleep(OUTAGE_MS);
  await page.getByLabel('Email').fill(demo.account.email);
  await page.getByLabel('Password').fill(demo.account.password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  const incident = page.locator('main a[href*="/incidents/"]').first();
  await incident.waitFor({ timeout: OUTAGE_MS });
  await page.goto('/?range=1h');
  await capture('overview');

  await page.goto((await incident.getAttribute('href'))!);
  await page.getByText('Likely cause').first().waitFor();
  await capture('incident');

  await page.goto('/map');
  await capture('map');
} finally {
  await browser.close();
  await demo.stop();
}

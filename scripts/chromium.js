import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './bootstrap.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_APPS = ['Chromium', 'Google Chrome'].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
);

/** @param {string} name */
const onPath = (name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));

/** The machine's browser for the tests, if it has one. */
export function findChromium() {
  return (
    process.env.CHROMIUM_PATH ?? [...NAMES.flatMap(onPath), ...MAC_APPS].find((path) => existsSync(path))
  );
}

export function ensureChromium() {
  if (findChromium()) return;
  if (!onPath('apt-get').some((path) => existsSync(path)))
    throw new Error('the browser tests need Chromium or Chrome; install one, or set CHROMIUM_PATH');
  console.error('Installing Chromium for the browser tests…');
  const install = 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium';
  if (process.getuid?.() === 0) run('sh', ['-c', install]);
  else run('sudo', ['sh', '-c', install]);
}

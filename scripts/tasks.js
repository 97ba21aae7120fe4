import { ensureBuilt, ensureInstalled, run } from './bootstrap.js';
import { ensureChromium } from './chromium.js';

const args = () => process.argv.slice(2);
const TESTING = { NODE_ENV: 'test' };

/** @type {Record<string, () => unknown>} */
const TASKS = {
  build() {},
  start() {
    // npm moves to the project's folder, but .env, kogut.toml and relative paths are the user's.
    process.chdir(process.env.INIT_CWD ?? '.');
    process.argv.splice(2, 0, 'start');
    return import(new URL('../dist/kogut.js', import.meta.url).href);
  },
  demo() {
    process.argv.splice(2, 0, 'demo');
    return import(new URL('../dist/kogut.js', import.meta.url).href);
  },
  test() {
    ensureChromium();
    const isBrowserTest = (/** @type {string} */ filter) => filter.includes('e2e');
    if (!args().some(isBrowserTest)) run('vitest', ['run', ...args()], TESTING);
    else run('playwright', ['test', ...args()], TESTING);
    if (args().length === 0) run('playwright', ['test', '--project=quick'], TESTING);
  },
  integration() {
    const suite = ['run', '--config=vitest.integration.config.ts'];
    if (args().length > 0) return run('vitest', [...suite, ...args()], TESTING);
    // The demos watch this machine, so a build beside them would be a second fault.
    const demos = 'test/integration/demo-faults.test.ts';
    run('vitest', [...suite, `--exclude=${demos}`], TESTING);
    run('vitest', [...suite, demos], TESTING);
    ensureChromium();
    run('playwright', ['test', '--project=slow'], TESTING);
  },
  bench: () => run('tsx', ['bench/main.ts', ...args()]),
};

/** @param {string} name */
export function runTask(name) {
  const task = TASKS[name];
  if (!task) throw new Error(`the tasks are ${Object.keys(TASKS).join(', ')}`);
  ensureInstalled();
  ensureBuilt();
  return task();
}

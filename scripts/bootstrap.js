import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const STAMP = join(ROOT, 'dist/sources.sha256');
const SOURCE_FOLDERS = [
  'agent',
  'app',
  'cli',
  'components',
  'demo',
  'drizzle',
  'lib',
  'public',
  'scripts',
  'tracker',
  'worker',
];
const BUILT_FOLDER = join('public', 'client');
const SOURCE_FILE =
  /^(package(-lock)?\.json|tsconfig\.json|(next|postcss)\.config\.\w+|(instrumentation(-client)?|proxy)\.ts)$/;

/**
 * Runs a program in the project's folder, with its output shown, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Record<string, string>} env
 */
export function run(program, args, env = {}) {
  const PATH = [join(ROOT, 'node_modules/.bin'), process.env.PATH].join(delimiter);
  const { status, error } = spawnSync(program, args, {
    cwd: ROOT,
    stdio: 'inherit',
    env: { ...process.env, PATH, NEXT_TELEMETRY_DISABLED: '1', ...env },
  });
  if (status !== 0)
    throw new Error(`${[program, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`);
}

/** @param {string} lockFile */
function readPackages(lockFile) {
  const path = join(ROOT, lockFile);
  /** @type {unknown} */
  const lock = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : { packages: {} };
  return /** @type {{ packages: Record<string, { version: string, optional?: boolean }> }} */ (lock).packages;
}

function isInstalled() {
  // npm writes this record last, so an interrupted install has none.
  const installed = readPackages('node_modules/.package-lock.json');
  return Object.entries(readPackages('package-lock.json')).every(
    ([path, { version, optional }]) =>
      !path || (installed[path] ? installed[path].version === version : optional),
  );
}

export function ensureInstalled() {
  if (isInstalled()) return;
  console.error('Installing dependencies…');
  // The flags undo what NODE_ENV=production, or the global install that called this, would imply.
  run('npm', [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--global=false',
    `--prefix=${ROOT}`,
  ]);
}

// By content, since a checkout or a copy changes every file's time.
function hashSources() {
  const inFolders = SOURCE_FOLDERS.filter((folder) => existsSync(join(ROOT, folder))).flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const hash = createHash('sha256');
  for (const path of [...readdirSync(ROOT).filter((name) => SOURCE_FILE.test(name)), ...inFolders].sort()) {
    if (!path.startsWith(BUILT_FOLDER) && statSync(join(ROOT, path), { throwIfNoEntry: false })?.isFile())
      hash.update(`${path}\0`).update(readFileSync(join(ROOT, path)));
  }
  return hash.digest('hex');
}

export function ensureBuilt() {
  const sources = hashSources();
  const isBuilt =
    existsSync(STAMP) && ['.next/BUILD_ID', BUILT_FOLDER].every((path) => existsSync(join(ROOT, path)));
  if (isBuilt && readFileSync(STAMP, 'utf8') === sources) return;
  console.error('Building kogut…');
  rmSync(STAMP, { force: true });
  run('tsx', ['scripts/bundle-client.ts']);
  run('tsx', ['scripts/bundle-tracker.ts']);
  run('next', ['build'], { NODE_ENV: 'production' });
  // Vercel packs each function from Next.js's traces, which name the links.
  if (!process.env.VERCEL) run('tsx', ['scripts/unlink-externals.ts']);
  run('tsx', ['scripts/bundle.ts']);
  writeFileSync(STAMP, sources);
}

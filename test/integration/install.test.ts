import { appendFileSync, chmodSync, cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { commandForTest, folderForTest, kogutForTest, pidOf, refusalOf } from '../cli/support';
import { createFolder, ROOT, startProgram } from '../support/process';
import { setUpAccount } from '../support/session';

const SLOW = 600_000;
const IS_ROOT = process.getuid() === 0;
const NOBODY = 65534;

async function run(cwd, ...command) {
  const { code, stdout, stderr } = await startProgram(command, { cwd }).ended;
  if (code !== 0) throw new Error(`${command.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}

/** Signs in and loads what each kind of bundle serves: the front's, a page's, Auth.js's and a static file. */
async function expectToWork(kogut) {
  const session = await setUpAccount(kogut);
  const page = await session.get('/');
  const script = /"(\/assets\/[^"]+\.js)"/.exec(await page.text())?.[1];
  expect(page.status).toBe(200);
  for (const path of [
    script,
    '/settings',
    '/auth/session',
    '/api/v1/overview',
    '/client/kogut.mjs',
    '/client/kogut-agent.mjs',
    '/client/install-agent.sh',
    '/b.js',
    '/v.js',
  ])
    expect([path, (await session.get(path)).status]).toEqual([path, 200]);
  expect(kogut.output()).not.toMatch(/error/i);
}

async function install(folder, source) {
  writeFileSync(join(folder, 'package.json'), '{}');
  await run(folder, 'npm', 'install', '--prefer-offline', '--allow-git=all', source);
  return [join(folder, 'node_modules/.bin/kogut')];
}

describe('from the tarball', () => {
  const folder = createFolder();
  let command;
  beforeAll(async () => {
    const packed = await run(ROOT, 'npm', 'pack', '--silent', `--pack-destination=${folder.path}`);
    command = await install(folder.path, `./${packed.trim().split('\n').at(-1)}`);
  }, SLOW);
  afterAll(folder.remove, SLOW);

  test.each([
    ["the machine's", false],
    ['the bundled', true],
  ])('an ordinary user runs it on %s PostgreSQL', async (_name, hidden) => {
    const home = folderForTest();
    chmodSync(home, 0o777);
    const env = { HOME: home, XDG_DATA_HOME: '', ...(hidden && { KOGUT_POSTGRES_PATH: home }) };
    const user = IS_ROOT ? { uid: NOBODY, gid: NOBODY } : {};
    const kogut = await kogutForTest({ command, env, data: null, ...user });
    await expectToWork(kogut);
    const postgres = kogut.processes().find(({ title }) => title.includes('bin/postgres')).title;
    expect(postgres).toContain(`-D ${home}/.local/share/kogut/postgres`);
    expect(postgres.startsWith(home)).toBe(hidden);
  });
});

describe('from git', () => {
  const folder = createFolder();
  const repository = join(folder.path, 'repository');
  // The files as they are now, committed or not.
  beforeAll(async () => {
    const listed = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
    for (const file of listed.split('\0').filter(Boolean)) {
      if (statSync(join(ROOT, file), { throwIfNoEntry: false }))
        cpSync(join(ROOT, file), join(repository, file));
    }
    await run(repository, 'git', 'init');
    await run(repository, 'git', 'add', '.');
    await run(
      repository,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@acme.test',
      'commit',
      '-m',
      'All',
    );
  });
  afterAll(folder.remove, SLOW);

  test('npm install builds it', { timeout: SLOW }, async () => {
    const command = await install(folderForTest(), `git+file://${repository}`);
    await expectToWork(await kogutForTest({ command }));
  });

  test(
    'npm start works in a fresh clone in a private home, and builds only when stale',
    { timeout: SLOW },
    async () => {
      const home = join(folder.path, 'home');
      const clone = join(home, 'kogut');
      mkdirSync(home, { mode: 0o700 });
      await run(home, 'git', 'clone', repository, clone);
      // `npm start ARGS`, where the test's flags follow a `--`.
      const command = ['sh', '-c', 'shift; exec npm start -- "$@"', 'sh'];
      const npmStart = (env) => kogutForTest({ command, cwd: clone, env, timeoutMs: SLOW });

      const first = await npmStart({ NODE_ENV: 'production' });
      expect(first.output()).toMatch(/Installing.*Building/s);
      await expectToWork({ ...first, output: () => first.output().split('listening on')[1] });
      const status = readFileSync(`/proc/${pidOf(first, 'bin/postgres')}/status`, 'utf8');
      expect(status).toMatch(/^Uid:\s[1-9]/m);
      expect((await first.stop()).code).toBe(0);
      expect(await run(clone, 'git', 'status', '--short')).toBe('');

      const second = await npmStart({ KOGUT_POSTGRES_PATH: home });
      expect(second.output()).not.toMatch(/Installing|Building/);
      expect(second.processes().some(({ title }) => title.startsWith(join(second.data, 'programs-')))).toBe(
        true,
      );
      await expectToWork(second);
      await second.stop();

      appendFileSync(join(clone, 'cli/main.ts'), "console.log('changed');\n");
      const third = await commandForTest(['start', '--help'], { command, cwd: clone }).ended;
      expect(third.stdout).toContain('changed\n');
      expect(third.stderr).not.toContain('Installing');
    },
  );
});

test("a data directory that PostgreSQL's user cannot enter is refused", async () => {
  const closed = join(folderForTest(), 'closed');
  mkdirSync(closed, { mode: IS_ROOT ? 0o700 : 0o500 });
  expect(await refusalOf(['start', '--port=0', '--data', join(closed, 'data')])).toMatch(
    /cannot (enter|write).*--data/,
  );
});

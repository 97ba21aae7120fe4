import { expect, test } from 'vitest';
import { useKogut } from '../support/kogut';
import { folderForTest, recorderForTest, spawnClient } from './support';

const kogut = useKogut({ worker: false });
const tokenOf = async (scope) => (await kogut.token(scope)).credentials.authorization.replace('Bearer ', '');

async function deploy(args, env) {
  const settings = { KOGUT_URL: `${kogut.web.nextUrl()}/`, KOGUT_TOKEN: await tokenOf('deploy'), ...env };
  return spawnClient(['deploy', ...args], { env: settings, cwd: folderForTest() }).ended;
}

test("GitHub Actions' run and actor are filled in, unless flags give them", async () => {
  const actions = {
    GITHUB_SERVER_URL: 'https://github.test',
    GITHUB_REPOSITORY: 'acme/api',
    GITHUB_RUN_ID: '7',
    GITHUB_TRIGGERING_ACTOR: 'release-bot',
  };
  expect(await deploy(['api', '1.0'], actions)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Marked deploy 1.0 of api/),
  });
  await deploy(['api', '1.1', '--by', 'ops', '--url', 'https://ci.test/'], actions);
  expect((await kogut.admin.get('/api/v1/changes')).body.changes).toMatchObject([
    { version: '1.1', by: 'ops', url: 'https://ci.test/' },
    { version: '1.0', by: 'release-bot', url: 'https://github.test/acme/api/actions/runs/7' },
  ]);
});

test('each failure is one line, with an exit code for its cause', async () => {
  const failing = await recorderForTest(502);
  const cases = [
    [['api'], {}, 2, 'version'],
    [['api', ''], {}, 2, 'version: must not be empty'],
    [['api', '2'], { KOGUT_URL: '' }, 2, 'set KOGUT_URL'],
    [['api', '2'], { KOGUT_TOKEN: 'wrong' }, 3, 'KOGUT_TOKEN is wrong'],
    [['api', '2'], { KOGUT_TOKEN: await tokenOf('write') }, 3, 'deploy scope'],
    [['api', '2'], { KOGUT_URL: failing.url }, 4, 'answered 502'],
  ];
  const ends = await Promise.all(cases.map(([args, env]) => deploy(args, env)));
  expect(ends).toMatchObject(
    cases.map(([, , code, words]) => ({
      code,
      stdout: '',
      stderr: expect.stringMatching(`^.*${words}.*\n$`),
    })),
  );
  expect(failing.requests).toHaveLength(3);
});

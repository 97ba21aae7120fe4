import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createFolder, ROOT, startProgram } from '../support/process';

test('systemd finds no fault in the units', async () => {
  const cwd = join(ROOT, 'deploy/systemd');
  const units = readdirSync(cwd).map((name) => `./${name}`);
  const { code, stderr } = await startProgram(['systemd-analyze', 'verify', ...units], { cwd }).ended;
  expect([units.length, code]).toEqual([3, 0]);
  // A key that it does not know is only a warning.
  expect(stderr).not.toContain('kogut');
});

test('Compose asks for the secrets, and gives web and the worker the same ones', async () => {
  const { path: cwd, remove } = createFolder();
  onTestFinished(remove);
  cpSync(join(ROOT, 'deploy/compose.yaml'), join(cwd, 'compose.yaml'));
  function configWith(variables) {
    writeFileSync(join(cwd, '.env'), variables);
    return startProgram(['docker-compose', 'config', '--format=json'], { cwd }).ended;
  }

  expect((await configWith('POSTGRES_PASSWORD=word')).stderr).toContain('KOGUT_SECRET');
  const { web, worker } = JSON.parse(
    (await configWith('POSTGRES_PASSWORD=word\nKOGUT_SECRET=s')).stdout,
  ).services;
  expect(web.environment).toMatchObject({
    KOGUT_SECRET: 's',
    DATABASE_URL: expect.stringContaining(':word@'),
  });
  expect(worker.environment).toEqual(web.environment);
  expect(web.ports).toMatchObject([{ host_ip: '127.0.0.1', target: 3000 }]);
});

test('the function that counts visits is traced with the country database', () => {
  const folder = join(ROOT, '.next/server/app/e/[[...path]]');
  const { files } = JSON.parse(readFileSync(join(folder, 'route.js.nft.json'), 'utf8'));
  const traced = files.filter((file) => file.endsWith('/dbip-country.mmdb'));
  expect(traced.map((file) => existsSync(join(folder, file)))).toEqual([true]);
});

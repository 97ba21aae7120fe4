import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { applyConfig } from '@/lib/config/apply';
import { parseConfig } from '@/lib/config/parse';
import { db, transaction } from '@/lib/platform/database/client';
import { readLogo } from '@/lib/status-page/settings/logo';
import { savePageSettings } from '@/lib/status-page/settings/save';
import { readPageSettings, statusPageUrl } from '@/lib/status-page/settings/stored';
import { useDatabase } from '../../support/database';
import { createFolder } from '../../support/process';
import { SVG } from './support';

useDatabase();
const folder = createFolder();
afterAll(() => folder.remove());

const apply = (text) => transaction((tx) => applyConfig(tx, parseConfig(text, {}).config, folder.path));
const save = (fields) => transaction((tx) => savePageSettings(tx, fields, null));

test("the file's settings win and are locked, and the panel's return when they leave", async () => {
  await save({ title: 'From the panel' });
  writeFileSync(join(folder.path, 'logo.svg'), `\uFEFF<?xml version="1.0"?>\r\n${SVG}`);
  await apply(
    '[status_page]\ntitle = "Acme"\ndomain = "Status.Acme.test"\nemail_channel = "email"\nlogo = "logo.svg"',
  );
  expect(await readPageSettings(db())).toMatchObject({
    title: 'Acme',
    emailChannel: 'email',
    source: 'file',
  });
  expect(await statusPageUrl()).toBe('https://status.acme.test');
  expect(await readLogo(db(), 'file')).toMatchObject({ mediaType: 'image/svg+xml' });
  await expect(save({ title: 'Other' })).rejects.toMatchObject({ status: 409 });

  await apply('[server]\nurl = "https://kogut.acme.test"');
  expect(await readPageSettings(db())).toMatchObject({ title: 'From the panel', logoHash: null });
  expect(await statusPageUrl()).toBe('https://kogut.acme.test/status');
});

test.each([
  ['[status_page]\nlogo = "missing.png"', /logo: .*ENOENT/],
  ['[status_page]\nlogo = "."', /logo: .*a file/],
  ['[server]\nurl = "https://acme.test:8443"\n[status_page]\ndomain = "ACME.test"', /panel's own host/],
])('%j is refused', (text, problem) => expect(apply(text)).rejects.toThrow(problem));

test('a fault is reported at its line', () => {
  expect(parseConfig('[status_page]\ntitle = "Acme"\nsite_url = "acme"', {}).faults).toMatchObject([
    { line: 3, key: 'status_page.site_url' },
  ]);
});

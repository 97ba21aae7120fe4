import { expect, test } from 'vitest';
import { presentInput } from '@/lib/checks/definition';
import { setPaused } from '@/lib/checks/edit';
import { readHistory } from '@/lib/checks/read-history';
import { checks } from '@/lib/checks/schema';
import { syncFileChecks } from '@/lib/checks/sync-file';
import { db, transaction } from '@/lib/platform/database/client';
import { useDatabase } from '../support/database';
import { add, firingAlerts, inputOf, PROJECT, report, rowOf, runOf } from './support';

useDatabase({ perTest: true });

const entry = (name, { id = null, ...fields } = {}) => ({
  projectId: PROJECT,
  fileId: id,
  input: inputOf(name, { service: 'api', ...fields }),
});

async function sync(...wanted) {
  await transaction((tx) => syncFileChecks(tx, wanted));
  const rows = await db().select().from(checks).orderBy(checks.serial);
  return rows.filter(({ archivedAt }) => archivedAt === null);
}

test('only what changed is touched', async () => {
  const [a, b] = await sync(entry('a', { expect: [{ status: '2xx' }] }), entry('b'));
  expect(
    await sync(entry('a', { expect: [{ status: '2xx' }] }), entry('b', { everyMs: 5000 })),
  ).toMatchObject([a, { id: b.id, revision: 2, everyMs: 5000 }]);
});

test('ids keep checks through a swap of names and a move, and the alert follows', async () => {
  const [a, b] = await sync(entry('a', { id: 'one' }), entry('b', { id: 'two' }));
  await report(a, runOf('down'));
  expect(await sync(entry('b', { id: 'one' }), entry('a', { id: 'two' }))).toMatchObject([
    { id: a.id, name: 'b', status: 'down' },
    { id: b.id, name: 'a' },
  ]);
  expect(await firingAlerts()).toEqual(['critical: b is down']);
  await sync(entry('c', { id: 'one', service: 'web' }));
  expect(await rowOf(a.id)).toMatchObject({ name: 'c', service: 'web' });
});

test('panel checks are adopted by name or by public id, and others left alone', async () => {
  const ids = [await add('a', { service: 'api' }), await add('b'), await add('c')];
  expect(await sync(entry('a'), entry('renamed', { id: ids[1] }))).toMatchObject([
    { id: ids[0], source: 'file' },
    { id: ids[1], source: 'file', name: 'renamed' },
    { id: ids[2], source: 'panel' },
  ]);
});

test('a rename onto the name of a panel check is refused', async () => {
  await add('taken', { service: 'api' });
  await sync(entry('a', { id: 'one' }));
  await expect(sync(entry('taken', { id: 'one' }))).rejects.toThrow('another check named "taken"');
});

test('what leaves the file is hidden and silent, and returns with its history', async () => {
  const [check] = await sync(entry('a'));
  await report(check, runOf('down'));
  expect(await sync()).toEqual([]);
  expect(await firingAlerts()).toEqual([]);
  await expect(rowOf(check.id)).rejects.toMatchObject({ status: 404 });

  expect(await sync(entry('a'))).toMatchObject([{ id: check.id, status: 'pending' }]);
  expect((await readHistory(check, undefined, 20)).items).toMatchObject([{ title: 'a is down' }]);
});

test("a file's check cannot be changed through the API, and is masked for everyone", async () => {
  const [check] = await sync(entry('a', { headers: { 'x-tenant': 'from the environment' } }));
  await expect(transaction((tx) => setPaused(tx, PROJECT, check.id, true))).rejects.toMatchObject({
    status: 409,
  });
  expect(presentInput(check, 'writer').headers).toEqual({ 'x-tenant': '********' });
});

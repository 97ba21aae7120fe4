import { statfs } from 'node:fs/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { db } from '@/lib/platform/database/client';
import { startPresence } from '@/lib/platform/workers/presence';
import { bytesOf, databaseSetting, databaseTable } from '@/lib/watchdog/size-limit';
import { watchRoom } from '@/lib/watchdog/watch-room';
import { firingAlerts } from '../checks/support';
import { useDatabase } from '../support/database';

vi.mock('node:fs/promises', async (original) => ({ ...(await original()), statfs: vi.fn() }));

useDatabase({ perTest: true });
afterEach(() => vi.unstubAllEnvs());

const DISK = "The disk of kogut's database is nearly full";

async function alertsWith(freeMib, sizeMib) {
  vi.stubEnv('KOGUT_DATABASE_FOLDER', '/data');
  statfs.mockResolvedValue({ bsize: 2 ** 20, blocks: sizeMib, bavail: freeMib });
  await watchRoom();
  return firingAlerts();
}

test('a filling disk warns, then pages, and clears only well away from each limit', async () => {
  const seen = [];
  for (const free of [210, 190, 90, 110, 130, 240, 260]) seen.push(...(await alertsWith(free, 1000)), '|');
  expect(seen.join(' ').replaceAll(`: ${DISK}`, '')).toBe(
    '| warning | critical | critical | warning | warning | |',
  );
});

test('a large disk alerts by what is left, and the alert ends when the database has moved away', async () => {
  expect(await alertsWith(6 * 1024, 1_000_000)).toEqual([]);
  expect(await alertsWith(4 * 1024, 1_000_000)).toEqual([`warning: ${DISK}`]);

  vi.unstubAllEnvs();
  const worker = await startPresence('only');
  await watchRoom().finally(() => worker.stop());
  expect(await firingAlerts()).toEqual([]);
});

test('an outside database alerts near its size limit', async () => {
  const [{ used }] = await db().$client`select pg_database_size(current_database()) as used`;
  async function alertsUnder(sizeLimit) {
    await databaseSetting.write(db(), databaseTable.parse({ sizeLimit }));
    await watchRoom();
    return firingAlerts();
  }
  expect(await alertsUnder('1 GB')).toEqual([]);
  expect(await alertsUnder(`${used / 1e6} MB`)).toEqual([
    "critical: kogut's database is near its size limit",
  ]);
  expect(await alertsUnder(undefined)).toEqual([]);
});

test('sizes are read as people write them', () => {
  expect(['500 MB', '20gb', '0.5 GiB', '1 TB'].map(bytesOf)).toEqual([5e8, 2e10, 2 ** 29, 1e12]);
  for (const sizeLimit of ['20', '0 GB', 'big', 20])
    expect(databaseTable.safeParse({ sizeLimit }).success).toBe(false);
});

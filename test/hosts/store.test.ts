import { expect, onTestFinished, test } from 'vitest';
import { findHost } from '@/lib/hosts/find';
import { readingPart } from '@/lib/hosts/readings';
import { issueHostToken } from '@/lib/hosts/save';
import { FRAME_TAKERS } from '@/lib/intake/agent/frame-types';
import { storeFrames } from '@/lib/intake/agent/store';
import { deleteHostWithHistory } from '@/lib/overview/hosts/delete';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { useDatabase } from '../support/database';
import { cpuOf, sampleOf } from './support';

useDatabase();

async function hostNamed(name) {
  await issueHostToken('default', name);
  return findHost(['default'], name);
}

const samplesOf = (busy) => ['sample', [{ ts: now(), data: sampleOf({ cpu: cpuOf(busy) }) }]] as const;

const storedCpu = async ({ id }) =>
  (await db().$client`select summary ->> 'cpu' as cpu from host_readings where host_id = ${id}`).map(
    ({ cpu }) => Number(cpu),
  );

test('rows that PostgreSQL refuses lose only their own type of frame, and the rest is stored once', async () => {
  const host = await hostNamed('half-good');
  FRAME_TAKERS.set('refused', () => [readingPart({ hostId: host.id, factsAt: now(), facts: '"\\u0000"' })]);
  onTestFinished(() => void FRAME_TAKERS.delete('refused'));
  for (const busy of [11, 99]) await storeFrames(host, 'same', new Map([['refused', []], samplesOf(busy)]));
  expect(await storedCpu(host)).toEqual([11]);
});

test('frames that were admitted before their host was deleted leave no reading', async () => {
  const host = await hostNamed('gone');
  await deleteHostWithHistory('default', 'gone');
  await storeFrames(host, 'late', new Map([samplesOf(5)]));
  expect(await storedCpu(host)).toEqual([]);
});

import { readUntrustedProxy } from '@/lib/analytics/collect/shared-address';
import { findSharedHost } from '@/lib/hosts/shared-machine';
import { countChannels } from '@/lib/notify/list';
import { db, transaction } from '@/lib/platform/database/client';
import { invalid, ownedByFile } from '@/lib/platform/http/problem';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import {
  deleteEdge,
  deleteHeartbeatUrl,
  getWarnings,
  getWatchdog,
  setEdge,
  setHeartbeatUrl,
  type WatchdogRow,
} from './contracts';
import { storeTarget, targetOf, watchdogsInForce, type Kind, type Target, type Watchdog } from './stored';

function rowOf(watchdog: Watchdog | undefined): WatchdogRow | null {
  if (!watchdog) return null;
  const { host, origin, pathname } = new URL(targetOf(watchdog).url);
  // The path of a heartbeat URL is its secret.
  const address = watchdog.kind === 'heartbeat' ? host : origin + pathname.replace(/^\/$/, '');
  return { ...watchdog, address, managed: watchdog.source === 'file' };
}

async function change(kind: Kind, decide: (stored?: Target) => Target | null) {
  await transaction(async (tx) => {
    const current = (await watchdogsInForce(tx)).find((row) => row.kind === kind);
    if (current?.source === 'file') throw ownedByFile('watchdog');
    await storeTarget(tx, { kind, source: 'panel' }, decide(current && targetOf(current)));
  });
}

export const watchdogOperations: Operation[] = [
  implement(getWatchdog, async () => {
    const rows = await watchdogsInForce(db());
    const of = (kind: Kind) => rowOf(rows.find((row) => row.kind === kind));
    return { edge: of('edge'), heartbeat: of('heartbeat') };
  }),

  implement(setEdge, ({ body: { url, token } }) =>
    change('edge', (stored) => {
      if (token) return { url, token };
      if (stored?.url === url) return stored;
      throw invalid('token', stored ? 'must be given again when the URL changes' : 'is required');
    }),
  ),
  implement(deleteEdge, () => change('edge', () => null)),

  implement(setHeartbeatUrl, ({ body }) => change('heartbeat', () => body)),
  implement(deleteHeartbeatUrl, () => change('heartbeat', () => null)),

  implement(getWarnings, async (_, { projectIds }) => ({
    sharedHost: (await watchdogsInForce(db())).length > 0 ? null : await findSharedHost(projectIds),
    channels: await countChannels(projectIds),
    untrustedProxy: await readUntrustedProxy(projectIds),
  })),
];

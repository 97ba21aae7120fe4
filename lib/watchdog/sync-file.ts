import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@/lib/platform/database/client';
import type { WatchdogTable } from './fields';
import { storeTarget, targetOf, watchdogsInForce } from './stored';

export async function syncFileWatchdogs(tx: Database, { edge, heartbeatUrl }: WatchdogTable): Promise<void> {
  const wanted = { edge: edge ?? null, heartbeat: heartbeatUrl ? { url: heartbeatUrl } : null };
  const stored = await watchdogsInForce(tx);
  for (const kind of ['edge', 'heartbeat'] as const) {
    const before = stored.find((row) => row.kind === kind && row.source === 'file');
    if (!isDeepStrictEqual(wanted[kind], before ? targetOf(before) : null))
      await storeTarget(tx, { kind, source: 'file' }, wanted[kind]);
  }
}

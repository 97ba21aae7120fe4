import { hookTables } from '@/lib/changes/hooks/settings';
import type { Database } from '@/lib/platform/database/client';
import type { Source } from '@/lib/platform/fields';
import { readLogo } from '@/lib/status-page/settings/logo';
import { readPageSettings } from '@/lib/status-page/settings/stored';
import { targetOf, watchdogsInForce } from '@/lib/watchdog/stored';
import type { ConfigDocument } from './document';

async function readStatusPage(tx: Database, sources: Source[]) {
  const { source, logoHash, ...fields } = await readPageSettings(tx);
  if (!sources.includes(source)) return undefined;
  const logo = logoHash ? await readLogo(tx, source) : null;
  return {
    ...fields,
    ...(logo && { logo: `data:${logo.mediaType};base64,${logo.bytes.toString('base64')}` }),
  };
}

async function readWatchdog(tx: Database, sources: Source[]) {
  const rows = (await watchdogsInForce(tx)).filter(({ source }) => sources.includes(source));
  const { edge, heartbeat } = Object.fromEntries(rows.map((row) => [row.kind, targetOf(row)]));
  return { edge: edge && { url: edge.url, token: edge.token ?? '' }, heartbeatUrl: heartbeat?.url };
}

/** What holds for the whole installation. */
export async function readSettings(tx: Database, sources: Source[]): Promise<ConfigDocument> {
  return {
    statusPage: await readStatusPage(tx, sources),
    watchdog: await readWatchdog(tx, sources),
    ...(await hookTables(tx, sources)),
  };
}

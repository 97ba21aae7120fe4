import { db } from '@/lib/platform/database/client';
import type { Running } from '@/lib/platform/running';
import { listenUrlSetting } from '@/lib/platform/server-settings';
import { startFront } from './front';
import type { Address } from './listen';
import { servePages } from './pages';

export async function runWeb(address: Address): Promise<Running> {
  const front = await startFront({ ...address, pages: servePages(address), overrideGlobalObjects: true });
  await listenUrlSetting.write(db(), front.url);
  console.log(`kogut is listening on ${front.url}`);
  return front;
}

import { db } from '@/lib/platform/database/client';
import type { Running } from '@/lib/platform/running';
import { listenUrlSetting } from '@/lib/platform/server-settings';
import { startKeepingPageWarm } from '@/lib/status-page/serve/warm';
import { startFront } from './front';
import type { Address } from './listen';
import { servePages } from './pages';

export async function runWeb(address: Address): Promise<Running> {
  const front = await startFront({ ...address, pages: servePages(address), overrideGlobalObjects: true });
  await listenUrlSetting.write(db(), front.url);
  console.log(`kogut is listening on ${front.url}`);
  const warmth = startKeepingPageWarm();
  return {
    async stop() {
      await Promise.all([front.stop(), warmth.stop()]);
    },
  };
}

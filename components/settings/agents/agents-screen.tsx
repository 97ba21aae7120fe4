'use client';

import { useRead } from '@/components/data/use-read';
import { Notice } from '@/components/ui/notice';
import { PageHeader } from '@/components/ui/page-header';
import { useOrigin } from '@/components/ui/use-origin';
import { isLoopback } from '@/lib/access/oauth/redirects';
import { getSettings } from '@/lib/overview/contracts';
import { GrantList } from '../grant-list';
import { ConnectCard } from './connect-card';
import { RightsCard } from './rights-card';

export function AgentsScreen() {
  const here = useOrigin();
  const origin = useRead(getSettings, {}).data.server.url ?? here;
  return (
    <>
      <PageHeader
        title="Let an AI agent investigate"
        description="Over MCP it reads incidents, traces, logs and metrics, and asks kogut for the cause."
      />
      {origin.startsWith('http:') && !isLoopback(origin) && (
        <Notice tone="degraded" title={`${origin} is plain HTTP`}>
          Keys would cross the network unencrypted, and clients may refuse to sign in. Serve kogut over HTTPS,
          and set that address as <code>url</code> under <code>[server]</code> in kogut.toml.
        </Notice>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
        <ConnectCard url={`${origin}/mcp`} />
        <RightsCard />
      </div>
      <h2 className="mt-2 font-semibold">Connected through a sign-in</h2>
      <GrantList />
    </>
  );
}

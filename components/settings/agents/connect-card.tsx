'use client';

import { useState } from 'react';
import { useCan } from '@/components/data/viewer';
import { Card } from '@/components/ui/card';
import { Copyable } from '@/components/ui/copyable';
import { Segmented } from '@/components/ui/segmented';
import { TextLink } from '@/components/ui/text-link';
import {
  claudeLine,
  claudeLineWithKey,
  codexLine,
  codexLineWithKey,
  cursorJson,
  jsonWithKey,
} from './client-lines';

const CLIENTS = [
  { value: 'claude', label: 'Claude Code' },
  { value: 'cursor', label: 'Cursor' },
  { value: 'codex', label: 'Codex' },
  { value: 'headless', label: 'By key' },
] as const;

function Headless({ url }: { url: string }) {
  const admin = useCan('admin');
  const addsAccounts = useCan('admin', { instanceWide: true });
  return (
    <>
      <p>
        An agent without a browser sends a key: {admin ? 'create' : 'ask an admin for'}{' '}
        {admin ? <TextLink href="/settings/tokens">an API token</TextLink> : 'an API token'} with the{' '}
        <code>mcp</code> scope or, if it should resolve alerts, the key of{' '}
        {addsAccounts ? <TextLink href="/settings/people">a service account</TextLink> : 'a service account'}{' '}
        with the editor role. The two commands expect it in <code>KOGUT_KEY</code>.
      </p>
      <Copyable name="Claude Code" text={claudeLineWithKey(url)} />
      <Copyable name="Codex" text={codexLineWithKey(url)} />
      <Copyable name="Any client’s mcp.json" text={jsonWithKey(url)} />
    </>
  );
}

export function ConnectCard({ url }: { url: string }) {
  const [client, setClient] = useState<(typeof CLIENTS)[number]['value']>('claude');
  return (
    <Card
      title="Connect"
      actions={<Segmented label="Client" options={CLIENTS} value={client} onChange={setClient} />}
    >
      <div className="flex flex-col gap-4 [&_code]:whitespace-pre-wrap">
        {client === 'claude' && (
          <>
            <Copyable name="Run in a terminal" text={claudeLine(url)} />
            <p>
              Then type <code>/mcp</code> in Claude Code, pick kogut and choose Authenticate.
            </p>
          </>
        )}
        {client === 'cursor' && (
          <>
            <Copyable name="Put in ~/.cursor/mcp.json" text={cursorJson(url)} />
            <p>Then find kogut among the MCP servers in Cursor’s settings, and connect it.</p>
          </>
        )}
        {client === 'codex' && (
          <>
            <Copyable name="Run in a terminal" text={codexLine(url)} />
            <p>
              If no browser opens, run <code>codex mcp login kogut</code>.
            </p>
          </>
        )}
        {client === 'headless' ? (
          <Headless url={url} />
        ) : (
          <p className="text-muted">
            Your browser asks whether the agent may act as you. After that, ask it “what is wrong right now?”
          </p>
        )}
      </div>
    </Card>
  );
}

import { useRead } from '@/components/data/use-read';
import { Copyable } from '@/components/ui/copyable';
import { TextLink } from '@/components/ui/text-link';
import { getSettings } from '@/lib/overview/contracts';
import { claudeLineWithKey } from './client-lines';

export function ConnectWithToken({ token }: { token: string }) {
  const origin = useRead(getSettings, {}).data.server.url ?? location.origin;
  return (
    <>
      <Copyable name="Connect Claude Code" text={claudeLineWithKey(`${origin}/mcp`, token)} />
      <p>
        <TextLink href="/settings/agents">AI agents</TextLink> has the lines for other clients.
      </p>
    </>
  );
}

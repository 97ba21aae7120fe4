import { useState } from 'react';
import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { Copyable } from '@/components/ui/copyable';
import { Segmented } from '@/components/ui/segmented';
import { TextLink } from '@/components/ui/text-link';
import { useOrigin } from '@/components/ui/use-origin';
import { getHooks } from '@/lib/changes/contracts';
import { actionsStep, curlLine } from './snippets';
import { GithubWebhook, VercelWebhook } from './webhooks';

const WAYS = [
  { value: 'actions', label: 'GitHub Actions' },
  { value: 'github', label: 'GitHub webhook' },
  { value: 'vercel', label: 'Vercel' },
  { value: 'curl', label: 'curl' },
] as const;

function TokenHint({ where }: { where: string }) {
  return (
    <p>
      An admin makes a <TextLink href="/settings/tokens">token</TextLink> with the <code>deploy</code> scope.
      Keep it as <code>KOGUT_TOKEN</code> in {where}.
    </p>
  );
}

export function SetUp({ service }: { service: string }) {
  const hooks = useRead(getHooks, {}).data;
  const [way, setWay] = useState<(typeof WAYS)[number]['value']>('actions');
  const here = useOrigin();
  const origin = hooks.url ?? here;
  return (
    <Card
      title="Report deploys from"
      actions={<Segmented label="Source" options={WAYS} value={way} onChange={setWay} />}
    >
      <div className="flex flex-col gap-4 [&_code]:whitespace-pre-wrap">
        {way === 'actions' && (
          <>
            <TokenHint where="the repository’s secrets" />
            <Copyable name="After the step that deploys" text={actionsStep(origin, service)} />
          </>
        )}
        {way === 'github' && <GithubWebhook origin={origin} hook={hooks.github} />}
        {way === 'vercel' && <VercelWebhook origin={origin} hook={hooks.vercel} />}
        {way === 'curl' && (
          <>
            <TokenHint where="the environment" />
            <Copyable
              name="A deploy"
              text={curlLine(`${origin}/api/deploys`, { service, version: '1.4.0' })}
            />
            <Copyable
              name="Any other change"
              text={curlLine(`${origin}/api/changes`, {
                service,
                kind: 'migration',
                title: 'Index on orders',
              })}
            />
          </>
        )}
      </div>
    </Card>
  );
}

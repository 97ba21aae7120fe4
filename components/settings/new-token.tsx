'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useViewer } from '@/components/data/viewer';
import { SchemaForm } from '@/components/form/schema-form';
import { createToken, listProjects } from '@/lib/access/contracts';
import { SCOPES, type Scope } from '@/lib/platform/operations/caller';
import { ConnectWithToken } from './agents/connect-with-token';
import { ShownOnce } from './shown-once';

const USES: Record<Scope, string> = {
  read: 'sees everything, and /metrics',
  write: 'also changes checks and channels',
  deploy: 'only marks deploys and changes',
  mcp: 'lets an AI agent investigate and propose',
  ping: 'only pings heartbeats by their id',
  agent: 'only sends metrics, traces and logs',
};

/** Asks what the token is for, then shows it for the only time. */
export function NewToken({ onDone }: { onDone: () => void }) {
  const { projects } = useRead(listProjects, {}).data;
  const create = useWrite(createToken);
  const limited = useViewer()?.limited;
  if (create.data) {
    const { scope } = create.variables.body;
    return (
      <ShownOnce
        name="Token"
        secret={create.data.token}
        reads={['read', 'write'].includes(scope)}
        onDone={onDone}
      >
        {scope === 'mcp' && <ConnectWithToken token={create.data.token} />}
      </ShownOnce>
    );
  }
  return (
    <SchemaForm
      schema={createToken.body}
      overrides={{
        label: {
          placeholder: 'Prometheus',
          description: 'What will use it, so that you know which to revoke.',
        },
        scope: {
          short: false,
          choices: SCOPES.map((value) => ({
            value,
            label: `${value}: ${USES[value]}`,
          })),
        },
        project: {
          control: 'choice',
          short: false,
          prominent: true,
          placeholder: limited ? 'Choose one of yours' : 'All projects',
          choices: projects.map(({ id, name }) => ({ value: id, label: name })),
        },
      }}
      initial={{ scope: 'read' }}
      submitLabel="Create token"
      onSubmit={(body) => create.mutateAsync({ body })}
    />
  );
}

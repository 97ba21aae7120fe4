'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copyable';
import { createToken, listProjects } from '@/lib/access/contracts';
import { listServices } from '@/lib/overview/contracts';
import { SCOPES, type Scope } from '@/lib/platform/operations/caller';

const USES: Partial<Record<Scope, string>> = {
  read: 'sees everything, and /metrics',
  write: 'also changes checks and channels',
  deploy: 'only marks deploys and changes',
  ping: 'only pings heartbeats by their id',
};

/** Asks what the token is for, then shows it for the only time. */
export function NewToken({ onDone }: { onDone: () => void }) {
  const { projects } = useRead(listProjects, {}).data;
  const create = useWrite(createToken);
  if (create.data) {
    const { token } = create.data;
    const curl = `curl -H "Authorization: Bearer ${token}" ${location.origin}${listServices.path}`;
    return (
      <div className="flex flex-col gap-4">
        <p role="status">Copy the token now. kogut keeps only its hash, and cannot show it again.</p>
        <Copyable name="Token" text={token} />
        {['read', 'write'].includes(create.variables.body.scope) && <Copyable name="Try it" text={curl} />}
        <Button variant="primary" className="self-end" autoFocus onClick={onDone}>
          Done
        </Button>
      </div>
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
            label: `${value}: ${USES[value] ?? 'no route accepts it'}`,
          })),
        },
        project: {
          control: 'choice',
          short: false,
          prominent: true,
          placeholder: 'All projects',
          choices: projects.map(({ id, name }) => ({ value: id, label: name })),
        },
      }}
      initial={{ scope: 'read' }}
      submitLabel="Create token"
      onSubmit={(body) => create.mutateAsync({ body })}
    />
  );
}

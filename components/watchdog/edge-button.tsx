import { useState } from 'react';
import type { z } from 'zod';
import { useWrite } from '@/components/data/use-write';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { setEdge } from '@/lib/watchdog/contracts';

type Save = (body: z.input<typeof setEdge.body>) => Promise<unknown>;

function randomToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function NewEdge({ save }: { save: Save }) {
  const [token] = useState(randomToken);
  const lines = `curl -fsSO ${location.origin}/client/kogut.mjs
export KOGUT_EDGE_TOKEN=${token}
node kogut.mjs edge --host 0.0.0.0 \\
  --channel ntfy --channel-url YOUR_TOPIC_URL
`;
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-start justify-between gap-4">
        <p>
          1. Run this on another machine with Node.js 18 or newer. The channel can also be <code>slack</code>,{' '}
          <code>discord</code>, <code>teams</code> or <code>webhook</code>.
        </p>
        <CopyButton text={lines} />
      </div>
      <pre className="rounded-lg bg-sunken p-3 text-[13px] whitespace-pre-wrap wrap-anywhere">{lines}</pre>
      <p>2. Say where kogut reaches it. It listens on port 3100.</p>
      <SchemaForm
        schema={setEdge.body}
        initial={{ token }}
        overrides={{ url: {}, token: { description: 'The one above, unless your edge already has another' } }}
        submitLabel="Save"
        onSubmit={save}
      />
    </div>
  );
}

/** `address` is that of the edge in force, if there is one. */
export function EdgeButton({ address }: { address?: string }) {
  const write = useWrite(setEdge);
  return (
    <FormDialog
      title={address ? 'Change kogut edge' : 'Set up kogut edge'}
      description="kogut calls it at once, and then twice a minute."
      trigger={
        <Button variant={address ? undefined : 'primary'}>{address ? 'Change' : 'Set up kogut edge'}</Button>
      }
    >
      {(close) => {
        const save: Save = (body) => write.mutateAsync({ body }).then(close);
        if (!address) return <NewEdge save={save} />;
        return (
          <SchemaForm
            schema={setEdge.body}
            initial={{ url: address }}
            overrides={{
              url: {},
              token: { description: 'Leave it empty to keep the token, while the URL stays' },
            }}
            submitLabel="Save"
            onSubmit={save}
          />
        );
      }}
    </FormDialog>
  );
}

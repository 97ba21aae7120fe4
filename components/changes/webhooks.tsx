import type { ReactNode } from 'react';
import { useWrite } from '@/components/data/use-write';
import { useCan } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Button } from '@/components/ui/button';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { Copyable } from '@/components/ui/copyable';
import { ErrorText } from '@/components/ui/error-text';
import { LockedNotice } from '@/components/ui/locked-notice';
import {
  createGithubSecret,
  deleteGithubSecret,
  deleteVercelSecret,
  setGithubFilters,
  setVercelSecret,
  type Hooks,
} from '@/lib/changes/contracts';

interface SecretProps {
  source: Hooks['vercel']['secret'];
  onRemove: () => Promise<unknown>;
  /** What sets it. */
  children: ReactNode;
}

function Secret({ source, onRemove, children }: SecretProps) {
  const canWrite = useCan('write', { instanceWide: true });
  if (source === 'file') return <LockedNotice what="webhook’s secret" />;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p>{source ? 'A secret is set.' : 'No secret is set, so deliveries are refused.'}</p>
      {canWrite && !source && children}
      {canWrite && source && (
        <ConfirmDialog
          trigger={<Button size="sm">Remove secret</Button>}
          title="Remove the secret?"
          description="Deliveries are refused until there is a new one."
          confirmLabel="Remove"
          onConfirm={onRemove}
        />
      )}
    </div>
  );
}

function Filters({ environments, workflows, filtersManaged }: Hooks['github']) {
  const save = useWrite(setGithubFilters);
  const canEdit = useCan('write', { instanceWide: true }) && !filtersManaged;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="min-w-0 wrap-anywhere">
        Counted: published releases{environments.length > 0 && `; deployments to ${environments.join(', ')}`}
        {workflows.length > 0 && `; successful runs of ${workflows.join(', ')}`}.
      </p>
      {canEdit && (
        <FormDialog
          title="What counts as a deploy"
          description="Prereleases and runs for pull requests never do."
          trigger={<Button size="sm">Change</Button>}
        >
          {(close) => (
            <SchemaForm
              schema={setGithubFilters.body}
              initial={{ environments, workflows }}
              submitLabel="Save"
              onSubmit={(body) => save.mutateAsync({ body }).then(close)}
            />
          )}
        </FormDialog>
      )}
    </div>
  );
}

export function GithubWebhook({ origin, hook }: { origin: string; hook: Hooks['github'] }) {
  const create = useWrite(createGithubSecret);
  const remove = useWrite(deleteGithubSecret);
  return (
    <>
      <p>
        Give each service its repository, such as <code>acme/api</code>. Then, in GitHub’s Settings →
        Webhooks, add this URL for deployment statuses, releases and workflow runs.
      </p>
      <Copyable name="Payload URL" text={`${origin}/hooks/github`} />
      {create.data && <Copyable name="Secret, shown only now" text={create.data.secret} />}
      <Secret source={hook.secret} onRemove={() => remove.mutateAsync({}).then(create.reset)}>
        <Button size="sm" busy={create.isPending} onClick={() => create.mutate({})}>
          Make a secret
        </Button>
      </Secret>
      <ErrorText error={create.error} />
      <Filters {...hook} />
    </>
  );
}

export function VercelWebhook({ origin, hook }: { origin: string; hook: Hooks['vercel'] }) {
  const save = useWrite(setVercelSecret);
  const remove = useWrite(deleteVercelSecret);
  return (
    <>
      <p>
        Name a service like the Vercel project, or give it the project’s repository. Then, in your team’s
        Settings → Webhooks, add this URL for succeeded, promoted and rolled back deployments. On the Hobby
        plan, which has no webhooks, use GitHub’s.
      </p>
      <Copyable name="Endpoint" text={`${origin}/hooks/vercel`} />
      <Secret source={hook.secret} onRemove={() => remove.mutateAsync({})}>
        <FormDialog
          title="Vercel’s secret"
          description="Vercel shows it once, when the webhook is created."
          trigger={<Button size="sm">Enter the secret</Button>}
        >
          {(close) => (
            <SchemaForm
              schema={setVercelSecret.body}
              submitLabel="Save"
              onSubmit={(body) => save.mutateAsync({ body }).then(close)}
            />
          )}
        </FormDialog>
      </Secret>
    </>
  );
}

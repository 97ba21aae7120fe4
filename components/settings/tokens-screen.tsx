'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ConfirmDialog } from '@/components/ui/confirm-dialog';
import { EmptyState } from '@/components/ui/empty-state';
import { countOf } from '@/components/ui/format-number';
import { PageHeader } from '@/components/ui/page-header';
import { TextLink } from '@/components/ui/text-link';
import { revokeToken } from '@/lib/access/contracts';
import { getSettings } from '@/lib/overview/contracts';
import { AddDialog } from './add-dialog';
import { AdminsOnly } from './admins-only';
import { Item, ItemList } from './item-list';
import { NewToken } from './new-token';
import { Usage } from './usage';

function RevokeButton({ id, label }: { id: string; label: string }) {
  const revoke = useWrite(revokeToken);
  return (
    <ConfirmDialog
      title={`Revoke ${label}?`}
      description="Whatever uses this token is refused from now on."
      confirmLabel="Revoke"
      trigger={
        <Button size="sm" aria-label={`Revoke ${label}`}>
          Revoke
        </Button>
      }
      onConfirm={() => revoke.mutateAsync({ params: { id } })}
    />
  );
}

export function TokensScreen() {
  const { tokens } = useRead(getSettings, {}).data;
  if (!tokens) return <AdminsOnly what="API tokens" />;
  return (
    <>
      <PageHeader
        title={
          tokens.length > 0
            ? `${countOf(tokens.length, 'token')} can call the API`
            : 'No program can call the API'
        }
        description={
          <>
            A program sends its token as <code>Authorization: Bearer kg_…</code>. The{' '}
            <TextLink href="/settings/api">API reference</TextLink> lists what it can call.
          </>
        }
        actions={
          <AddDialog label="Create token" title="Create an API token">
            {(close) => <NewToken onDone={close} />}
          </AddDialog>
        }
      />
      {tokens.length === 0 ? (
        <Card>
          <EmptyState
            title="No tokens yet"
            description="Create one for a script, or for Prometheus to scrape /metrics."
          />
        </Card>
      ) : (
        <ItemList label="API tokens">
          {tokens.map(({ id, label, scope, project, managed, createdAt, lastUsedAt }) => (
            <Item
              key={id}
              name={label}
              badges={
                <>
                  <Badge>{scope}</Badge>
                  {managed && <Badge>kogut.toml</Badge>}
                </>
              }
              actions={!managed && <RevokeButton id={id} label={label} />}
            >
              <p>
                {project ? `Only ${project}` : 'All projects'} ·{' '}
                <Usage createdAt={createdAt} lastUsedAt={lastUsedAt} />
              </p>
            </Item>
          ))}
        </ItemList>
      )}
    </>
  );
}

'use client';

import { useRead } from '@/components/data/use-read';
import { useWrite } from '@/components/data/use-write';
import { useViewer } from '@/components/data/viewer';
import { FormDialog } from '@/components/form/form-dialog';
import { SchemaForm } from '@/components/form/schema-form';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { ErrorText } from '@/components/ui/error-text';
import { LockedNotice } from '@/components/ui/locked-notice';
import { PageHeader } from '@/components/ui/page-header';
import { Ago, Time } from '@/components/ui/time';
import {
  changePassword,
  endOtherSessions,
  endOwnSession,
  listSessions,
  type SessionRow,
} from '@/lib/access/people/contracts';
import { GrantList } from './grant-list';
import { Item, ItemList } from './item-list';
import { describeLimit } from './people/use-rights-form';

function ChangePasswordButton() {
  const change = useWrite(changePassword);
  return (
    <FormDialog
      title="Change your password"
      description="Your other sign-ins end, and your agents are disconnected."
      trigger={<Button variant="primary">Change password</Button>}
    >
      {(close) => (
        <SchemaForm
          schema={changePassword.body}
          overrides={{
            currentPassword: { control: 'password', autoComplete: 'current-password' },
            newPassword: {
              control: 'password',
              autoComplete: 'new-password',
              description: 'At least 8 characters.',
            },
          }}
          submitLabel="Change password"
          onSubmit={(body) => change.mutateAsync({ body }).then(close)}
        />
      )}
    </FormDialog>
  );
}

function SessionItem({ id, browser, address, startedAt, lastSeenAt, current }: SessionRow) {
  const end = useWrite(endOwnSession);
  const name = browser ?? 'Unknown browser';
  const endButton = (
    <Button
      size="sm"
      aria-label={`End ${name}`}
      busy={end.isPending}
      onClick={() => end.mutate({ params: { id } })}
    >
      End
    </Button>
  );
  return (
    <Item name={name} badges={current && <Badge>this one</Badge>} actions={!current && endButton}>
      <p>
        {address ?? 'Unknown address'} · started <Time at={startedAt} /> · seen <Ago at={lastSeenAt} />
      </p>
      <ErrorText error={end.error} />
    </Item>
  );
}

export function AccountScreen() {
  const { sessions, projects, password } = useRead(listSessions, {}).data;
  const viewer = useViewer();
  const endOthers = useWrite(endOtherSessions);
  return (
    <>
      <PageHeader
        title={`You are ${viewer?.email}`}
        description={`Role: ${viewer?.role} · ${describeLimit(projects)}${password === 'none' ? ' · single sign-on only' : ''}`}
        actions={password === 'set' && <ChangePasswordButton />}
      />
      {password === 'file' && <LockedNotice what="account's password" />}
      <h2 className="font-semibold">Where you are signed in</h2>
      {sessions.length === 0 ? (
        <p className="text-muted">A proxy signs you in, so your sign-ins are kept there.</p>
      ) : (
        <ItemList label="Sign-ins">
          {sessions.map((session) => (
            <SessionItem key={session.id} {...session} />
          ))}
        </ItemList>
      )}
      {sessions.some(({ current }) => !current) && (
        <Button className="self-start" busy={endOthers.isPending} onClick={() => endOthers.mutate({})}>
          End all other sign-ins
        </Button>
      )}
      <ErrorText error={endOthers.error} />
      <h2 className="font-semibold">Agents that act for you</h2>
      <GrantList onlyOwn />
    </>
  );
}

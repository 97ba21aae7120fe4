'use client';

import { useRead } from '@/components/data/use-read';
import { PageHeader } from '@/components/ui/page-header';
import { getSettings } from '@/lib/overview/contracts';
import { AddDialog } from './add-dialog';
import { AdminsOnly } from './admins-only';
import { ItemList } from './item-list';
import { AddUser } from './people/add-user';
import { PersonItem } from './people/person-item';
import { ServiceAccountItem } from './people/service-account-item';

export function PeopleScreen() {
  const { users, serviceAccounts } = useRead(getSettings, {}).data;
  if (!users || !serviceAccounts) return <AdminsOnly what="people" />;
  return (
    <>
      <PageHeader
        title={users.length === 1 ? 'Only you can sign in' : `${users.length} people can sign in`}
        description="A program gets a service account, with a role and keys of its own."
        actions={
          <AddDialog
            label="Add user"
            title="Add a user"
            description="kogut sends no invitation: tell them yourself."
          >
            {(close) => <AddUser onDone={close} />}
          </AddDialog>
        }
      />
      <ItemList label="People">
        {users.map((user) => (
          <PersonItem key={user.id} user={user} />
        ))}
      </ItemList>
      {serviceAccounts.length > 0 && (
        <>
          <h2 className="font-semibold">Service accounts</h2>
          <ItemList label="Service accounts">
            {serviceAccounts.map((account) => (
              <ServiceAccountItem key={account.id} account={account} />
            ))}
          </ItemList>
        </>
      )}
    </>
  );
}

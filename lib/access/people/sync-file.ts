import { lock, type Database } from '@/lib/platform/database/client';
import { ensureProjects } from '../projects';
import { syncFileServiceAccounts } from '../service-accounts/sync-file';
import { PEOPLE_LOCK } from './change';
import type { ServiceAccountTable, TokenTable, UserTable } from './fields';
import { announceRights } from './limits';
import { syncFileTokens } from './sync-tokens';
import { syncFileUsers } from './sync-users';

interface FilePeople {
  users: UserTable[];
  serviceAccounts: ServiceAccountTable[];
  tokens: TokenTable[];
}

function projectsOfPeople({ users, serviceAccounts, tokens }: FilePeople): string[] {
  return [
    ...[...users, ...serviceAccounts].flatMap(({ projects }) => projects ?? []),
    ...tokens.flatMap(({ project }) => project ?? []),
  ];
}

export async function syncFilePeople(tx: Database, people: FilePeople): Promise<void> {
  const projectIds = await ensureProjects(tx, projectsOfPeople(people), 'file');
  const idOf = (name: string) => projectIds.get(name)!;
  function limited<Account extends UserTable | ServiceAccountTable>(account: Account) {
    return { ...account, projectIds: account.projects ? [...new Set(account.projects.map(idOf))] : null };
  }
  await lock(tx, PEOPLE_LOCK);
  const touched = [
    await syncFileUsers(tx, people.users.map(limited)),
    await syncFileServiceAccounts(tx, people.serviceAccounts.map(limited)),
    await syncFileTokens(
      tx,
      people.tokens.map((token) => ({ ...token, projectId: token.project ? idOf(token.project) : null })),
    ),
  ];
  if (touched.includes(true)) await announceRights(tx);
}

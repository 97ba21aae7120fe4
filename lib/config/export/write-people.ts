import type { ConfigDocument } from './document';
import { evenIfDefault, printTable } from './print';
import { ownerOf, type Variables } from './variables';

export function printPeople(variables: Variables, document: ConfigDocument): string[] {
  const { users = [], serviceAccounts = [], tokens = [] } = document;
  return [
    ...users.flatMap(({ password, ...user }) =>
      printTable('[[auth.user]]', {
        ...user,
        password:
          password === undefined
            ? null
            : variables.whole(ownerOf('auth.user', 'person', [user.email]), 'password', password),
      }),
    ),
    ...serviceAccounts.flatMap(({ apiKeys, ...account }) =>
      printTable('[[auth.service_account]]', {
        ...account,
        apiKeys: apiKeys.map(({ key, description }) => {
          const names = description ? [account.name, description] : [account.name];
          const owner = ownerOf('auth.service_account', 'service account', names);
          return { key: variables.whole(owner, 'api_keys.key', key, 'key'), description };
        }),
      }),
    ),
    ...tokens.flatMap(({ token, project, ...fields }) =>
      printTable('[[auth.token]]', {
        ...fields,
        project: evenIfDefault(project),
        token: variables.whole(ownerOf('auth.token', 'API token', [fields.label], project), 'token', token),
      }),
    ),
  ];
}

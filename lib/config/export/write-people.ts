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
    ...serviceAccounts.flatMap((account) => printTable('[[auth.service_account]]', account)),
    ...tokens.flatMap((token) =>
      printTable('[[auth.token]]', { ...token, project: evenIfDefault(token.project) }),
    ),
  ];
}

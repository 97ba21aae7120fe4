import { serviceAccountTable, tokenTable, userTable } from '@/lib/access/people/fields';
import { uniqueness } from './entries';
import type { TableReader } from './table-reader';

const SECRET_TWICE = 'is used by another key or token';

/** The lists under `[auth]`. */
export function readPeople(
  reader: TableReader,
  tables: Record<'user' | 'serviceAccount' | 'token', unknown[]>,
) {
  const once = uniqueness(reader);
  const users = tables.user.flatMap((table, index) => {
    const path = ['auth', 'user', index];
    const user = reader.read(userTable, table, path);
    if (user) once(['user', user.email], [...path, 'email'], 'is used by another user');
    return user ?? [];
  });
  const serviceAccounts = tables.serviceAccount.flatMap((table, index) => {
    const path = ['auth', 'service_account', index];
    const account = reader.read(serviceAccountTable, table, path);
    if (!account) return [];
    once(['account', account.name.toLowerCase()], [...path, 'name'], 'is used by another service account');
    for (const [at, { key }] of account.apiKeys.entries()) {
      if (key) once(['secret', key], [...path, 'api_keys', at, 'key'], SECRET_TWICE);
    }
    return [account];
  });
  const tokens = tables.token.flatMap((table, index) => {
    const path = ['auth', 'token', index];
    const token = reader.read(tokenTable, table, path);
    if (token?.token) once(['secret', token.token], [...path, 'token'], SECRET_TWICE);
    return token ?? [];
  });
  return { users, serviceAccounts, tokens };
}

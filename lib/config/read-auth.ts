import { z } from 'zod';
import {
  namesGroups,
  providerFields,
  providerId,
  proxyFields,
  type SignInMethods,
} from '@/lib/access/methods/fields';
import { serviceAccountTable, tokenTable, userTable } from '@/lib/access/people/fields';
import { asList, type FileTable } from './define-table';
import { uniqueness } from './entries';
import { readPeople } from './read-people';
import { writtenValue, type TableReader } from './table-reader';

const tables = z.array(z.unknown()).default([]);

const authTable = z.strictObject({
  passwords: z.boolean().default(true).describe('Whether people may sign in with a password'),
  oidc: tables,
  proxy: z.unknown().optional(),
  serviceAccount: tables,
  user: tables,
  token: tables,
});

function readProviders(reader: TableReader, providerTables: unknown[]) {
  const once = uniqueness(reader);
  return providerTables.flatMap((table, index) => {
    const path = ['auth', 'oidc', index];
    const provider = reader.read(providerFields, table, path);
    if (provider) once([providerId(provider.name)], [...path, 'name'], 'is used by another provider');
    return provider ?? [];
  });
}

function readProxy(reader: TableReader, table: unknown) {
  const path = ['auth', 'proxy'];
  const proxy = table === undefined ? undefined : reader.read(proxyFields, table, path);
  if (!proxy) return undefined;
  if (namesGroups(proxy) && !proxy.groupsHeader)
    reader.fault(path, 'names groups, so it needs groups_header, such as "Remote-Groups"');
  if (!proxy.secret && proxy.from.some((entry) => entry.endsWith('/0')))
    reader.fault([...path, 'from'], 'covers every address, so anyone could claim any email; set a secret');
  return proxy;
}

function readAuth(reader: TableReader, table: unknown = {}) {
  const passwords = reader.read(authTable, table, ['auth'])?.passwords ?? true;
  const list = (key: string) => asList(writtenValue(table, key));
  const [oidc, proxy] = [list('oidc'), writtenValue(table, 'proxy')];
  const accounts = { user: list('user'), serviceAccount: list('service_account'), token: list('token') };
  if (!passwords && !proxy && oidc.length + accounts.serviceAccount.length === 0)
    reader.fault(['auth', 'passwords'], 'would leave no way in; add an oidc provider or a proxy first');
  const signIn: SignInMethods = {
    passwords,
    oidc: readProviders(reader, oidc),
    proxy: readProxy(reader, proxy),
  };
  return { signIn, people: readPeople(reader, accounts) };
}

export const authSection: FileTable<ReturnType<typeof readAuth>> = {
  key: 'auth',
  description: 'How people sign in, and the accounts and tokens that the file owns',
  schema: authTable.extend({
    oidc: z.array(providerFields).optional(),
    proxy: proxyFields.optional(),
    serviceAccount: z.array(serviceAccountTable).optional(),
    user: z.array(userTable).optional(),
    token: z.array(tokenTable).optional(),
  }),
  read: readAuth,
};

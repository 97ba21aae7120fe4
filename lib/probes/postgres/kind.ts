import { type CheckKind, MASK } from '../kind';
import { postgresFields } from './fields';
import { connectionOf, POSTGRES_SCHEME, readConnection, writeConnection } from './target';

const HIDDEN = { writer: ['password'], viewer: ['user', 'password', 'options'] } as const;

export const postgresKind: CheckKind<typeof postgresFields> = {
  label: 'PostgreSQL',
  schema: postgresFields,
  recognizes: (typed) => POSTGRES_SCHEME.test(typed),
  suggestNames(typed) {
    const connection = readConnection(typed);
    if (typeof connection === 'string') return null;
    const { host, database } = connection;
    return { name: `${database || 'PostgreSQL'} on ${host}`, service: host };
  },
  endpoint({ target }) {
    const { host, port } = connectionOf(target);
    return { host, port };
  },
  mask(fields, audience) {
    const connection = connectionOf(fields.target);
    for (const part of HIDDEN[audience]) connection[part] &&= MASK;
    const masked = { ...fields, target: writeConnection(connection) };
    if (audience === 'viewer') masked.query &&= MASK;
    return masked;
  },
  unmask(fields, stored) {
    const connection = connectionOf(fields.target);
    const before = stored && connectionOf(stored.target);
    const source = before?.host === connection.host && before.port === connection.port ? before : null;
    for (const part of HIDDEN.viewer) if (connection[part] === MASK) connection[part] = source?.[part] ?? '';
    const plain = { ...fields, target: writeConnection(connection) };
    if (plain.query === MASK) plain.query = source && stored?.query;
    return plain;
  },
};

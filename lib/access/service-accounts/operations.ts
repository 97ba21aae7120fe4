import { db, transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveLimit } from '../people/limits';
import { narrowSenders } from '../senders';
import { addKey, addServiceAccount, changeServiceAccount, removeKey, removeServiceAccount } from './change';
import * as contracts from './contracts';
import { listServiceAccounts } from './list';

export const serviceAccountOperations: Operation[] = [
  implement(contracts.listServiceAccounts, async () => ({
    serviceAccounts: await listServiceAccounts(db()),
  })),

  implement(contracts.createServiceAccount, async ({ body: { name, role, projects } }) => {
    const projectIds = (await resolveLimit(projects)) ?? null;
    return transaction((tx) => addServiceAccount(tx, { name, role, projectIds }));
  }),

  implement(contracts.updateServiceAccount, async ({ params, body: { role, projects } }) => {
    const projectIds = await resolveLimit(projects);
    return narrowSenders((tx) => changeServiceAccount(tx, params.id, { role, projectIds }));
  }),

  implement(contracts.deleteServiceAccount, ({ params }) =>
    narrowSenders((tx) => removeServiceAccount(tx, params.id)),
  ),

  implement(contracts.createServiceKey, ({ params, body }) =>
    transaction((tx) => addKey(tx, params.id, body.description ?? null)),
  ),

  implement(contracts.revokeServiceKey, ({ params }) => narrowSenders((tx) => removeKey(tx, params.id))),
];

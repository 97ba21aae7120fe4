import { db, transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { describeUser, requireUser } from '../users';
import { allow, describeConsent } from './authorize';
import * as contracts from './contracts';
import { endGrant, listGrants } from './grants';

export const grantOperations: Operation[] = [
  implement(contracts.getConsent, async ({ query }, { caller, request }) => ({
    ...(await describeUser(db(), await requireUser(caller.id))),
    ...(await describeConsent(query.request, request)),
  })),

  implement(contracts.createGrant, async ({ body }, { caller, request }) => ({
    location: await allow(caller.id, body, request),
  })),

  implement(contracts.listGrants, async (_, { caller }) => ({ grants: await listGrants(caller) })),

  implement(contracts.endGrant, ({ params }, { caller }) =>
    transaction((tx) => endGrant(tx, caller, params.id)),
  ),
];

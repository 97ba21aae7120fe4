import { db, transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { endSessionsOf } from '../end-sessions';
import { assertPasswordsOn } from '../methods/settings';
import { hashPassword } from '../passwords';
import { spendSignInAttempt } from '../sign-in-limit';
import { addUser, describeUser, listUsers, requireUser } from '../users';
import { changeRights, removeUser } from './change';
import * as contracts from './contracts';
import { resolveLimit } from './limits';
import { endSessionById, listOwnSessions } from './own-sessions';
import { changeOwnPassword, setPassword } from './set-password';

export const peopleOperations: Operation[] = [
  implement(contracts.listUsers, async () => ({ users: await listUsers() })),

  implement(contracts.createUser, async ({ body: { email, role, password, projects } }) => {
    const projectIds = (await resolveLimit(projects)) ?? null;
    const passwordHash = password ? await hashPassword(password) : null;
    return transaction((tx) => addUser(tx, { email, role, passwordHash, projectIds }));
  }),

  implement(contracts.updateUser, async ({ params, body: { role, projects } }) => {
    const projectIds = await resolveLimit(projects);
    return transaction((tx) => changeRights(tx, params.id, { role, projectIds }));
  }),

  implement(contracts.setUserPassword, async ({ params, body }, { caller }) =>
    setPassword(await requireUser(params.id), body.password, { keptSession: caller.sessionHash }),
  ),

  implement(contracts.deleteUser, ({ params }) => transaction((tx) => removeUser(tx, params.id))),

  implement(contracts.changePassword, async ({ body }, { caller, request }) => {
    await assertPasswordsOn();
    await spendSignInAttempt(request);
    await changeOwnPassword(await requireUser(caller.id), body, caller.sessionHash);
  }),

  implement(contracts.listSessions, async (_, { caller }) => ({
    ...(await describeUser(db(), await requireUser(caller.id))),
    sessions: await listOwnSessions(caller.id, caller.sessionHash),
  })),

  implement(contracts.endOwnSession, ({ params }, { caller }) => endSessionById(caller.id, params.id)),

  implement(contracts.endOtherSessions, (_, { caller }) =>
    transaction((tx) => endSessionsOf(tx, caller.id, caller.sessionHash)),
  ),
];

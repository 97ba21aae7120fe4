import { transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import * as contracts from './contracts';
import { endSession } from './end-sessions';
import { describeAuth } from './methods/describe';
import { setSessionCookie } from './session-cookie';
import { startSession } from './sessions';
import { narrowSenders } from './senders';
import { createFirstAccount } from './setup';
import { signInWithPassword } from './sign-in';
import { spendSignInAttempt } from './sign-in-limit';
import { addToken, deleteToken, projectOfNewToken } from './tokens';

export const accessOperations: Operation[] = [
  implement(contracts.getAuth, (_, { request }) => describeAuth(request)),

  implement(contracts.setUp, async ({ body }, { request, responseHeaders }) => {
    await spendSignInAttempt(request);
    const user = await createFirstAccount(body);
    await startSession(user.id, responseHeaders);
    return user;
  }),

  implement(contracts.signIn, async ({ body }, { request, responseHeaders }) => {
    await spendSignInAttempt(request);
    return signInWithPassword(body.email, body.password, responseHeaders);
  }),

  implement(contracts.signOut, async (_, { caller, responseHeaders }) => {
    const { sessionHash } = caller;
    if (sessionHash) await transaction((tx) => endSession(tx, sessionHash));
    await setSessionCookie(responseHeaders, null);
  }),

  implement(contracts.getMe, (_, { caller }) => Promise.resolve({ email: caller.name, role: caller.role })),

  implement(contracts.createToken, async ({ body: { scope, label, project } }, { caller }) => {
    const projectId = await projectOfNewToken(caller, project);
    return transaction((tx) => addToken(tx, { scope, label, projectId }));
  }),

  implement(contracts.revokeToken, ({ params }, { caller }) =>
    narrowSenders((tx) => deleteToken(tx, caller, params.id)),
  ),
];

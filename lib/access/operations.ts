import { setTimeout as pause } from 'node:timers/promises';
import { transaction } from '@/lib/platform/database/client';
import { invalid } from '@/lib/platform/http/problem';
import { reaches } from '@/lib/platform/operations/caller';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import * as contracts from './contracts';
import { endSession } from './end-sessions';
import { gate } from './gate';
import { hashPassword } from './passwords';
import { activeProjects, addProject, findProject } from './projects';
import { setSessionCookie } from './session-cookie';
import { startSession } from './sessions';
import { TOKEN_TRUSTED_MS } from './senders';
import { createFirstAccount, needsSetup } from './setup';
import { signInWithPassword } from './sign-in';
import { spendSignInAttempt } from './sign-in-limit';
import { addToken, deleteToken } from './tokens';
import { addUser } from './users';

export const accessOperations: Operation[] = [
  implement(contracts.getAuth, async (_, { request }) => {
    const caller = await gate.authenticate(request);
    const user = caller?.kind === 'session' ? { email: caller.name, role: caller.role } : null;
    return { needsSetup: !user && (await needsSetup()), user, password: true, providers: [], proxy: false };
  }),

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
    await transaction((tx) => endSession(tx, caller.sessionHash));
    await setSessionCookie(responseHeaders, null);
  }),

  implement(contracts.getMe, (_, { caller }) => Promise.resolve({ email: caller.name, role: caller.role })),

  implement(contracts.createUser, async ({ body: { email, role, password } }) => {
    const passwordHash = await hashPassword(password);
    return transaction((tx) => addUser(tx, { email, role, passwordHash }));
  }),

  implement(contracts.createToken, async ({ body: { scope, label, project } }) => {
    const projectId = project ? (await findProject(project))?.id : null;
    if (projectId === undefined) throw invalid('project', 'is not the id or name of a project');
    return transaction((tx) => addToken(tx, { scope, label, projectId }));
  }),

  implement(contracts.revokeToken, async ({ params }) => {
    await transaction((tx) => deleteToken(tx, params.id));
    // Timers may fire a millisecond early.
    await pause(TOKEN_TRUSTED_MS + 2);
  }),

  implement(contracts.listProjects, async (_, { caller }) => ({
    projects: (await activeProjects()).filter(({ id }) => reaches(caller, id)),
  })),

  implement(contracts.createProject, ({ body }) => transaction((tx) => addProject(tx, body.name))),
];

import { transaction } from '@/lib/platform/database/client';
import { invalid, Problem } from '@/lib/platform/http/problem';
import { reaches } from '@/lib/platform/operations/caller';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import * as contracts from './contracts';
import { gate } from './gate';
import { hashPassword, passwordMatches } from './passwords';
import { activeProjects, addProject, findProject } from './projects';
import { setSessionCookie } from './session-cookie';
import { endSession, startSession } from './sessions';
import { createFirstAccount, needsSetup } from './setup';
import { spendSignInAttempt } from './sign-in-limit';
import { addToken, deleteToken } from './tokens';
import { addUser, findUser } from './users';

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
    const user = await findUser(body.email);
    const matches = await passwordMatches(body.password, user?.passwordHash ?? null);
    if (!user || !matches) throw new Problem(401, 'wrong email or password');
    await startSession(user.id, responseHeaders);
    return user;
  }),

  implement(contracts.signOut, async (_, { caller, responseHeaders }) => {
    await transaction((tx) => endSession(tx, caller.id, caller.sessionHash));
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

  implement(contracts.revokeToken, ({ params }) => transaction((tx) => deleteToken(tx, params.id))),

  implement(contracts.listProjects, async (_, { caller }) => ({
    projects: (await activeProjects()).filter(({ id }) => reaches(caller, id)),
  })),

  implement(contracts.createProject, ({ body }) => transaction((tx) => addProject(tx, body.name))),
];

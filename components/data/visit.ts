import { cookies, headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { cache } from 'react';
import { DEFAULT_PROJECT_ID, getAuth, listProjects } from '@/lib/access/contracts';
import { isProblem } from '@/lib/platform/http/problem';
import { callLocally } from '@/lib/root/api';
import { ADDRESS_HEADER, PROJECT_COOKIE, signInPath } from './request-names';

/** The request behind the page that is being rendered. */
export const pageRequest = cache(async () => {
  const given = await headers();
  const url = new URL(`http://localhost${given.get(ADDRESS_HEADER) ?? '/'}`);
  return { url, request: new Request(url, { headers: new Headers([...given]) }) };
});

export async function leadToSignIn(): Promise<never> {
  const { url, request } = await pageRequest();
  const { needsSetup, providers, proxy } = await callLocally(getAuth, {}, { request, project: null });
  redirect(needsSetup && providers.length === 0 && !proxy ? '/setup' : signInPath(url.pathname + url.search));
}

/** The reader's projects, and the one to show: the URL's, else the remembered one, else the first. A view's page may name a member. */
export const visitedProject = cache(async () => {
  const { url, request } = await pageRequest();
  const { projects } = await callLocally(listProjects, {}, { request, project: null }).catch((error) => {
    if (isProblem(error) && error.status === 401) return leadToSignIn();
    if (isProblem(error) && error.status === 404) redirect('/no-project');
    throw error;
  });
  const wishes = [
    url.searchParams.get('project'),
    (await cookies()).get(PROJECT_COOKIE)?.value,
    DEFAULT_PROJECT_ID,
  ];
  const chosen = wishes.find((id) => projects.some((project) => project.id === id));
  const project = chosen ?? projects[0]?.id ?? DEFAULT_PROJECT_ID;
  const members = projects.find(({ id }) => id === project)?.members ?? [];
  return { projects, project, members, member: members.find((id) => id === url.searchParams.get('member')) };
});

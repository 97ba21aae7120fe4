import { redirect } from 'next/navigation';
import { z } from 'zod';
import type { CallInput, Contract } from '@/lib/platform/operations/contract';
import { callLocally } from '@/lib/root/api';
import { withQuery } from './paths';
import { pageRequest, visitedProject } from './visit';

const owned = z.object({ project: z.string() });
const ownerOf = z.union([owned, z.object({ check: owned }).transform(({ check }) => check)]);

/** A view shows the page of one thing within that thing's project, where the names on it mean one thing each. */
export async function leadToOwningMember(contract: Contract, data: unknown): Promise<void> {
  const { project, members, member } = await visitedProject();
  if (member || members.length === 0 || !contract.params) return;
  const owner = ownerOf.safeParse(data).data?.project;
  if (!owner || !members.includes(owner)) return;
  const { url } = await pageRequest();
  redirect(withQuery(url.pathname, { ...Object.fromEntries(url.searchParams), project, member: owner }));
}

/** For a name that several members of the view use. */
export async function leadToChoice<C extends Contract>(contract: C, input: CallInput<C>): Promise<never> {
  const { url, request } = await pageRequest();
  const { project, members } = await visitedProject();
  const among: string[] = [];
  for (const member of members) {
    if (await callLocally(contract, input, { request, project: member }).catch(() => null))
      among.push(member);
  }
  redirect(withQuery('/choose', { project, to: url.pathname + url.search, among: among.join() }));
}

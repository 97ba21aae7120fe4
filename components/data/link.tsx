'use client';

import NextLink from 'next/link';
import { useRouter } from 'next/navigation';
import { createContext, use, type ComponentProps } from 'react';
import { withParam } from './paths';
import { useViewer } from './viewer';

/** The project that addresses must name, or null while there is only one. */
export const LinkedProject = createContext<string | null>(null);

/** In a view, makes an address lead to a thing of `owner`, or else stay within the page's member. */
export function useMemberPath(): (href: string, owner?: string) => string {
  const viewer = useViewer();
  return (href, owner = viewer?.project) =>
    owner && viewer?.view?.members.some(({ id }) => id === owner) ? withParam(href, 'member', owner) : href;
}

function useAddress(): (href: string, owner?: string) => string {
  const project = use(LinkedProject);
  const inMember = useMemberPath();
  return (href, owner) => inMember(project ? withParam(href, 'project', project) : href, owner);
}

export interface OwnedLink {
  href: string;
  /** The project of the thing that `href` names, which a view needs to know. */
  owner?: string;
}

/** A link within the panel, which stays in this tab's project. */
export function Link({ href, owner, ...rest }: ComponentProps<'a'> & OwnedLink) {
  // Prefetching would render a page on the server for every row of a list.
  return <NextLink {...rest} href={useAddress()(href, owner)} prefetch={false} />;
}

export function useNavigate(): (href: string) => void {
  const router = useRouter();
  const address = useAddress();
  return (href) => router.push(address(href));
}

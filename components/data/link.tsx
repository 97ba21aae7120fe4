'use client';

import NextLink from 'next/link';
import { useRouter } from 'next/navigation';
import { createContext, use, type ComponentProps } from 'react';

/** The project that addresses must name, or null while there is only one. */
export const LinkedProject = createContext<string | null>(null);

function useAddress(): (href: string) => string {
  const project = use(LinkedProject);
  return (href) =>
    project ? `${href}${href.includes('?') ? '&' : '?'}${new URLSearchParams({ project })}` : href;
}

/** A link within the panel, which stays in this tab's project. */
export function Link({ href, ...rest }: ComponentProps<'a'> & { href: string }) {
  // Prefetching would render a page on the server for every row of a list.
  return <NextLink {...rest} href={useAddress()(href)} prefetch={false} />;
}

export function useNavigate(): (href: string) => void {
  const router = useRouter();
  const address = useAddress();
  return (href) => router.push(address(href));
}

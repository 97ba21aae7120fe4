import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { listProjects } from '@/lib/access/contracts';
import { useRead } from './use-read';
import { useViewer, ViewerProvider } from './viewer';

/** Tells everything below whether the tab's project can be written to, and whether it is a view. */
export function TabScope({ children }: { children: ReactNode }) {
  const viewer = useViewer()!;
  const { projects } = useRead(listProjects, {}).data;
  const { members, readOnly } = projects.find(({ id }) => id === viewer.project) ?? {};
  const view = members
    ? { id: viewer.project, members: projects.filter(({ id }) => members.includes(id)) }
    : undefined;
  return <ViewerProvider viewer={{ ...viewer, readOnly, view }}>{children}</ViewerProvider>;
}

/** Narrows the reads and links below to the member that the address names. */
export function MemberScope({ children }: { children: ReactNode }) {
  const viewer = useViewer()!;
  const wanted = useSearchParams().get('member');
  const project = viewer.view?.members.find(({ id }) => id === wanted)?.id ?? viewer.project;
  return <ViewerProvider viewer={{ ...viewer, project }}>{children}</ViewerProvider>;
}

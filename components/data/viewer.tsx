'use client';

import { createContext, use, type ReactNode } from 'react';
import { roleMay, type Role } from '@/lib/platform/operations/caller';

interface Viewer {
  email: string;
  role: Role;
  /** To some projects. */
  limited?: boolean;
  /** Set for someone whom a proxy signed in: where to sign out of it, or null when that is unknown. */
  proxySignOut?: string | null;
  /** This tab's project. Every call names it, so no other tab's choice can redirect a write. */
  project: string;
  readOnly?: boolean;
  /** While the tab is in a view. On a page about one of its members, `project` is that member. */
  view?: { id: string; members: { id: string; name: string }[] };
}

const ViewerContext = createContext<Viewer | null>(null);

export function ViewerProvider({ viewer, children }: { viewer: Viewer; children: ReactNode }) {
  return <ViewerContext value={viewer}>{children}</ViewerContext>;
}

/** Null outside the panel, as on the sign-in page. */
export function useViewer(): Viewer | null {
  return use(ViewerContext);
}

/** `instanceWide` is for what serves every project, as in a contract. */
export function useCan(access: 'write' | 'admin', { instanceWide = false } = {}): boolean {
  const viewer = useViewer();
  if (instanceWide && viewer?.limited) return false;
  if (access === 'write' && viewer?.readOnly) return false;
  return viewer !== null && roleMay(viewer.role, access);
}

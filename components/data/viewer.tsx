'use client';

import { createContext, use, type ReactNode } from 'react';
import { roleMay, type Role } from '@/lib/platform/operations/caller';

interface Viewer {
  email: string;
  role: Role;
  /** This tab's project. Every call names it, so no other tab's choice can redirect a write. */
  project: string;
}

const ViewerContext = createContext<Viewer | null>(null);

export function ViewerProvider({ viewer, children }: { viewer: Viewer; children: ReactNode }) {
  return <ViewerContext value={viewer}>{children}</ViewerContext>;
}

/** Null outside the panel, as on the sign-in page. */
export function useViewer(): Viewer | null {
  return use(ViewerContext);
}

export function useCan(access: 'write' | 'admin'): boolean {
  const viewer = useViewer();
  return viewer !== null && roleMay(viewer.role, access);
}

import type { ReactNode } from 'react';
import { readAuth } from '@/components/auth/read-auth';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { ViewerProvider } from '@/components/data/viewer';
import { leadToSignIn, visitedProject } from '@/components/data/visit';
import { Shell } from '@/components/shell/shell';
import { listProjects } from '@/lib/access/contracts';
import { getSummary } from '@/lib/overview/contracts';

export default async function PanelLayout({ children }: { children: ReactNode }) {
  const { user, limited, proxySignOut } = await readAuth();
  const { email, role } = user ?? (await leadToSignIn());
  const { project } = await visitedProject();
  return (
    <Prefetched reads={[prefetch(getSummary, {}), prefetch(listProjects, {})]}>
      <ViewerProvider viewer={{ email, role, limited, proxySignOut, project }}>
        <Shell project={project}>{children}</Shell>
      </ViewerProvider>
    </Prefetched>
  );
}

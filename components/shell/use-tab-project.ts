import { useSearchParams } from 'next/navigation';
import { useEffect } from 'react';
import { remember } from '@/components/data/remember';
import { PROJECT_COOKIE } from '@/components/data/request-names';

/** Holds this tab to its project. Addresses without one open the project of the tab that was used last. */
export function useTabProject(project: string, known: { id: string }[], isGone: boolean): void {
  useEffect(() => {
    const claim = () => remember(PROJECT_COOKIE, project);
    claim();
    window.addEventListener('focus', claim);
    return () => window.removeEventListener('focus', claim);
  }, [project]);

  // Next.js keeps a layout across navigations, so only a whole load changes the project.
  const wanted = useSearchParams().get('project');
  const moved = wanted !== project && known.some(({ id }) => id === wanted);
  useEffect(() => {
    if (moved) location.reload();
  }, [moved]);

  // Deleted, or taken from the reader: the server then opens one that is left.
  useEffect(() => {
    if (isGone) location.replace('/');
  }, [isGone]);
}

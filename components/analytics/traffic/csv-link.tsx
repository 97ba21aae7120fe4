import { Download } from 'lucide-react';
import { withQuery } from '@/components/data/paths';
import { useViewer } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { exportAnalytics, type ListName } from '@/lib/analytics/traffic/contracts';
import type { Selection } from './selection';

export function CsvLink({ what, selection, list }: { what: string; selection: Selection; list?: ListName }) {
  const href = withQuery(exportAnalytics.path, { ...selection, list, project: useViewer()?.project });
  return (
    <Button asChild variant="ghost" size="sm">
      <a href={href} download aria-label={`CSV of ${what}`}>
        <Download /> CSV
      </a>
    </Button>
  );
}

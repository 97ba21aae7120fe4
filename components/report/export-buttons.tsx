import { Download, Printer } from 'lucide-react';
import { withQuery } from '@/components/data/paths';
import { useViewer } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';

export function ExportButtons({ path, query }: { path: string; query?: Record<string, string | undefined> }) {
  const project = useViewer()?.project;
  return (
    <div className="flex gap-2 print:hidden">
      <Button asChild>
        <a href={withQuery(path, { ...query, project })} download>
          <Download /> Download CSV
        </a>
      </Button>
      <Button onClick={() => print()}>
        <Printer /> Print
      </Button>
    </div>
  );
}

import { Download, Printer } from 'lucide-react';
import { useViewer } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';

export function ExportButtons({ path, query }: { path: string; query?: Record<string, string | undefined> }) {
  const given = Object.entries({ ...query, project: useViewer()?.project });
  const search = new URLSearchParams(given.flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return (
    <div className="flex gap-2 print:hidden">
      <Button asChild>
        <a href={`${path}?${search}`} download>
          <Download /> Download CSV
        </a>
      </Button>
      <Button onClick={() => print()}>
        <Printer /> Print
      </Button>
    </div>
  );
}

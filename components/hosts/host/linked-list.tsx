import { Link } from '@/components/data/link';
import { Card } from '@/components/ui/card';
import { ProjectBadge } from '@/components/ui/project-badge';
import { StatusMark } from '@/components/ui/status-mark';
import type { Status } from '@/lib/platform/fields';

interface Item {
  href: string;
  project?: string;
  name: string;
  status: Status;
  note?: string | null;
}

export function LinkedList({ title, items }: { title: string; items: Item[] }) {
  if (items.length === 0) return null;
  return (
    <Card title={title}>
      <ul className="-mb-2 max-h-96 overflow-y-auto">
        {items.map(({ href, project, name, status, note }) => (
          <li key={[project, href].join()} className="border-t py-2">
            <div className="flex items-center gap-2">
              <StatusMark status={status} />
              <Link href={href} owner={project} className="font-medium wrap-anywhere hover:underline">
                {name}
              </Link>
              <ProjectBadge id={project} />
            </div>
            {note && <p className="line-clamp-2 pl-4.5 text-xs text-muted wrap-anywhere">{note}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}

import { Link } from '@/components/data/link';
import { Card } from '@/components/ui/card';
import { StatusMark } from '@/components/ui/status-mark';
import type { Status } from '@/lib/platform/fields';

interface Item {
  href: string;
  name: string;
  status: Status;
  note?: string | null;
}

export function LinkedList({ title, items }: { title: string; items: Item[] }) {
  if (items.length === 0) return null;
  return (
    <Card title={title}>
      <ul className="-mb-2 max-h-96 overflow-y-auto">
        {items.map(({ href, name, status, note }) => (
          <li key={href} className="border-t py-2">
            <div className="flex items-center gap-2">
              <StatusMark status={status} />
              <Link href={href} className="font-medium wrap-anywhere hover:underline">
                {name}
              </Link>
            </div>
            {note && <p className="line-clamp-2 pl-4.5 text-xs text-muted wrap-anywhere">{note}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}

import { useCan } from '@/components/data/viewer';
import { PageHeader } from '@/components/ui/page-header';

export function AdminsOnly({ what }: { what: string }) {
  const who = useCan('admin') ? 'admins of all projects' : 'admins';
  return (
    <PageHeader title={`Only ${who} can see ${what}`} description="Ask one if you need a change here." />
  );
}

import { PageHeader } from '@/components/ui/page-header';

export function AdminsOnly({ what }: { what: string }) {
  return (
    <PageHeader title={`Only admins can see ${what}`} description="Ask an admin if you need a change here." />
  );
}

import { Link } from '@/components/data/link';
import { Button } from '@/components/ui/button';
import { PageHeader } from '@/components/ui/page-header';

export function MissingPage() {
  return (
    <>
      <PageHeader
        title="There is nothing at this address"
        description="It may have been deleted, or the link may be mistyped."
      />
      <Button asChild className="self-start">
        <Link href="/">Go to the overview</Link>
      </Button>
    </>
  );
}

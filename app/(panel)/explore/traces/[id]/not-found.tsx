import { tracesPath } from '@/components/data/paths';
import { PageHeader } from '@/components/ui/page-header';
import { TextLink } from '@/components/ui/text-link';

export default function MissingTrace() {
  return (
    <>
      <PageHeader
        title="kogut has no such trace"
        description="Its spans are still on their way, were not sampled, or are older than traces are kept."
      />
      <TextLink href={tracesPath()}>See the other traces</TextLink>
    </>
  );
}

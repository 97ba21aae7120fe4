import type { ComponentProps } from 'react';
import { useSummary } from '@/components/data/use-summary';
import { PageHeader } from '@/components/ui/page-header';

/** A heading that states health, and stops claiming the present while nothing is measured or heard. */
export function Verdict({ title, ...rest }: ComponentProps<typeof PageHeader>) {
  return <PageHeader title={useSummary().stale ? `Last known: ${title}` : title} {...rest} />;
}

'use client';

import { BellPlus } from 'lucide-react';
import { Link } from '@/components/data/link';
import { explorePath, withQuery } from '@/components/data/paths';
import { useCan } from '@/components/data/viewer';
import { Button } from '@/components/ui/button';
import { TextLink } from '@/components/ui/text-link';
import { ExploreFrame } from '../frame';
import { PinButton } from '../pins/pin-button';
import { MetricList } from './metric-list';
import { QueryForm } from './query-form';
import { ChartResult, TableResult } from './results';
import type { Selection } from './selection';

export function MetricsScreen({ selection, refusal }: { selection: Selection; refusal: string | null }) {
  const { query, range, view } = selection;
  const canWrite = useCan('write');
  const hasResult = query !== '' && refusal === null;
  const Result = view === 'chart' ? ChartResult : TableResult;
  const actions = hasResult && canWrite && (
    <>
      <PinButton query={query} range={range} />
      <Button asChild>
        <Link href={withQuery('/explore/rules/new', { query })}>
          <BellPlus /> Alert on this
        </Link>
      </Button>
    </>
  );
  const description = query ? (
    <TextLink href={explorePath('', range)}>Browse all metrics</TextLink>
  ) : (
    'Choose a metric, or ask in PromQL.'
  );
  return (
    <ExploreFrame title="Explore metrics" {...{ description, actions, range }}>
      <QueryForm query={query} refusal={refusal} />
      {hasResult && <Result selection={selection} />}
      {!query && <MetricList selection={selection} />}
    </ExploreFrame>
  );
}

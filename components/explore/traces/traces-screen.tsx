'use client';

import { OnlyFilters } from '@/components/data/only-filters';
import { servicePath } from '@/components/data/paths';
import { useChangeQuery } from '@/components/data/use-change-query';
import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { NumberedPager } from '@/components/ui/pager';
import { SearchField } from '@/components/ui/search-field';
import { TextLink } from '@/components/ui/text-link';
import { SECOND } from '@/lib/platform/duration';
import type { Output } from '@/lib/platform/operations/contract';
import { summarizeTraces } from '@/lib/traces/contracts';
import { ExploreFrame } from '../frame';
import { SendTelemetry } from '../send-telemetry';
import { EndpointTable } from './endpoint-table';
import { ErrorsCard } from './errors-card';
import { HeatmapCard } from './heatmap/heatmap-card';
import { OutliersCard } from './outliers-card';
import { SearchCard } from './search-card';
import { pollOf, readsOf, type Selection } from './selection';
import { describeFigures, verdictOf } from './wording';

function EndpointsCard({
  selection,
  endpoints,
  total,
}: Output<typeof summarizeTraces> & { selection: Selection }) {
  const changeQuery = useChangeQuery('replace');
  const { named = '', range, service } = selection;
  const { limit, offset } = readsOf(selection).summary.query;
  return (
    <Card
      title="Endpoints"
      actions={
        <SearchField
          label="Search endpoints"
          value={named}
          onChange={(text) => changeQuery({ named: text, page: undefined })}
        />
      }
    >
      {total === 0 ? (
        <EmptyState title={`No endpoint matches “${named}”`} />
      ) : (
        <EndpointTable endpoints={endpoints} range={range} namesService={!service} />
      )}
      <NumberedPager {...{ limit, offset, total }} onPage={(page) => changeQuery({ page })} />
    </Card>
  );
}

export function TracesScreen({ selection }: { selection: Selection }) {
  const { range, service, endpoint, hasBand } = selection;
  const summary = useRead(summarizeTraces, readsOf(selection).summary, {
    refetchInterval: ({ state }) =>
      state.data?.overall.count === 0 ? 3 * SECOND : pollOf(range).refetchInterval,
  }).data;
  const { overall } = summary;
  const description = (
    <>
      {overall.count > 0 ? describeFigures(overall) : 'Choose a longer range, or send some.'}
      {service && (
        <>
          {' '}
          · <TextLink href={servicePath(service)}>About {service}</TextLink>
        </>
      )}
    </>
  );
  return (
    <ExploreFrame title={verdictOf(overall, endpoint ?? service)} description={description} range={range}>
      {(service ?? endpoint) && (
        <div className="flex flex-wrap gap-2">
          <OnlyFilters filters={{ service, endpoint }} />
        </div>
      )}
      {overall.count === 0 ? (
        <Card
          title="Send traces"
          description="Give these to a program that has an OpenTelemetry SDK. This page changes when the first spans come."
        >
          <SendTelemetry signal="traces" />
        </Card>
      ) : (
        <>
          <HeatmapCard selection={selection} p95Ms={overall.p95Ms ?? 0} />
          {hasBand ? <OutliersCard selection={selection} /> : <ErrorsCard selection={selection} />}
          {!hasBand && !(service && endpoint) && <EndpointsCard selection={selection} {...summary} />}
        </>
      )}
      <SearchCard selection={selection} />
    </ExploreFrame>
  );
}

'use client';

import { useChangeQuery } from '@/components/data/use-change-query';
import { useCan } from '@/components/data/viewer';
import { ListFilters } from '@/components/services/health-list';
import { totalOf } from '@/components/services/verdicts';
import { Verdict } from '@/components/shell/verdict';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { NumberedPager } from '@/components/ui/pager';
import { listHosts } from '@/lib/hosts/contracts';
import { DatabasesCard } from '../databases/databases-card';
import { AddServerButton } from '../token/add-server';
import { useHostRead } from '../use-host-read';
import { describeFleet, fleetVerdict, HOST_WORDS } from '../verdicts';
import { HostTable } from './host-table';
import type { FleetView } from './view';

function NoHosts({ canWrite }: { canWrite: boolean }) {
  return (
    <EmptyState
      title="One pasted line watches a Linux server"
      description="Its agent reports CPU, memory, disks, network, containers and systemd units, and offers a check for what it finds running. It only calls out, so no port has to be opened."
    >
      <p className="text-muted">
        {canWrite
          ? 'Choose “Add a server” to get the line.'
          : 'An admin or an editor can add the first server.'}
      </p>
    </EmptyState>
  );
}

export function FleetScreen({ view }: { view: FleetView }) {
  const { hosts, total, counts } = useHostRead(listHosts, { query: view });
  const canWrite = useCan('write');
  const changeQuery = useChangeQuery();
  const isEmpty = totalOf(counts) === 0;
  return (
    <>
      <Verdict
        title={isEmpty ? 'No server is watched yet' : fleetVerdict(counts, hosts)}
        description={!isEmpty && describeFleet(counts)}
        actions={canWrite && <AddServerButton />}
      />
      <Card>
        {isEmpty ? (
          <NoHosts canWrite={canWrite} />
        ) : (
          <ListFilters plural="hosts" counts={counts} list={view} words={HOST_WORDS} />
        )}
        {hosts.length > 0 && (
          <HostTable
            hosts={hosts}
            sort={view.sort}
            onSort={(sort) => changeQuery({ sort, page: undefined })}
          />
        )}
        {!isEmpty && hosts.length === 0 && (
          <EmptyState title={total > 0 ? 'The list ends before this page' : 'No hosts match'} />
        )}
        <NumberedPager
          {...view}
          total={total}
          onPage={(page) => changeQuery({ page: page > 1 ? page : undefined })}
        />
      </Card>
      <DatabasesCard search={view.search} />
    </>
  );
}

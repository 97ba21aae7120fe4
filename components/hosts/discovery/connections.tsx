'use client';

import { useState } from 'react';
import { hostPath, servicePath, workloadPath } from '@/components/data/paths';
import { useLazyRead } from '@/components/data/use-read';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorText } from '@/components/ui/error-text';
import { formatCount, formatLatency } from '@/components/ui/format-number';
import { Table, Td, Th } from '@/components/ui/table';
import { TextLink } from '@/components/ui/text-link';
import { Ago } from '@/components/ui/time';
import { getHostConnections, type End } from '@/lib/hosts/connections/contracts';

const SHOWN_AT_FIRST = 10;

function Party({
  end: { kind, name, host, service },
  here,
  port,
}: {
  end: End;
  here: string;
  port?: number;
}) {
  if (host === null) return name;
  return (
    <>
      {kind === 'container' || kind === 'unit' ? (
        <TextLink href={workloadPath(host, kind, name)}>{name}</TextLink>
      ) : null}
      {kind === 'process' && name}
      {kind === 'host' && (host === here ? name : <TextLink href={hostPath(host)}>{name}</TextLink>)}
      {port && <span className="text-muted">:{port}</span>}
      {kind !== 'host' && host !== here && (
        <span className="text-muted">
          {' '}
          on <TextLink href={hostPath(host)}>{host}</TextLink>
        </span>
      )}
      {service && (
        <p className="text-[13px] text-muted">
          Service <TextLink href={servicePath(service)}>{service}</TextLink>
        </p>
      )}
    </>
  );
}

interface ConnectionsProps {
  host: string;
  workload?: { kind: 'container' | 'unit'; name: string };
}

export function Connections({ host, workload }: ConnectionsProps) {
  const [showsAll, setShowsAll] = useState(false);
  const query = workload ? { [workload.kind]: workload.name } : {};
  const { data, error } = useLazyRead(getHostConnections, { params: { name: host }, query });
  const connections = data?.connections ?? [];
  const shown = showsAll ? connections : connections.slice(0, SHOWN_AT_FIRST);
  return (
    <Card title="Connections" description="Who talked to whom over TCP in the last hour.">
      <ErrorText error={error} />
      {data?.total === 0 && <p className="text-muted">The agent has seen no open connection.</p>}
      {shown.length > 0 && (
        <Table
          label="Connections"
          head={
            <>
              <Th>From</Th>
              <Th>To</Th>
              <Th numeric className="max-sm:hidden">
                Open
              </Th>
              <Th numeric>Round trip</Th>
              <Th numeric className="max-sm:hidden">
                Last seen
              </Th>
            </>
          }
        >
          {shown.map(({ from, to, port, count, rttMs, lastSeenAt }) => (
            <tr key={JSON.stringify([from, to, port])}>
              <Td className="wrap-anywhere">
                <Party end={from} here={host} />
              </Td>
              <Td className="wrap-anywhere">
                <Party end={to} here={host} port={port} />
              </Td>
              <Td numeric className="max-sm:hidden">
                {formatCount(count)}
              </Td>
              <Td numeric>{formatLatency(rttMs)}</Td>
              <Td numeric className="text-muted max-sm:hidden">
                <Ago at={lastSeenAt} />
              </Td>
            </tr>
          ))}
        </Table>
      )}
      {shown.length < connections.length && (
        <div className="border-t pt-3">
          <Button size="sm" onClick={() => setShowsAll(true)}>
            Show {connections.length === data?.total ? 'all' : 'the busiest'} {connections.length}
          </Button>
        </div>
      )}
    </Card>
  );
}

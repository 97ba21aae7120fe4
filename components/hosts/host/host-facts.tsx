import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { formatCount } from '@/components/ui/format-number';
import { Ago } from '@/components/ui/time';
import { describeDuration } from '@/lib/platform/duration';
import { formatBytes } from '../figures';
import type { HostDetail } from './detail';

const MOST_ADDRESSES = 6;

export function HostFacts({ host: { facts, sample, bootedAt, lastSeenAt } }: { host: HostDetail }) {
  if (!facts) return null;
  const more = facts.addresses.length - MOST_ADDRESSES;
  const rows = {
    Hostname: facts.hostname,
    System: facts.os,
    Kernel: `${facts.kernel} (${facts.arch})`,
    Machine: facts.instanceType,
    CPU: `${facts.cpus} × ${facts.cpuModel ?? facts.arch}`,
    Memory: sample?.memory && formatBytes(sample.memory.size),
    Swap: sample?.swap?.size ? formatBytes(sample.swap.size) : null,
    GPU: [...new Set(sample?.gpus?.map(({ name }) => name))].join(', '),
    Addresses: facts.addresses.slice(0, MOST_ADDRESSES).join(', ') + (more > 0 ? ` and ${more} more` : ''),
    Started: bootedAt !== null && <Ago at={bootedAt} />,
    'Killed for memory': sample?.oomKills ? `${formatCount(sample.oomKills)} since then` : null,
    Agent: `${facts.agentVersion}, every ${describeDuration(facts.everyMs)}`,
    'Last heard': lastSeenAt !== null && <Ago at={lastSeenAt} />,
  };
  return (
    <Card title="About">
      <Facts>
        {Object.entries(rows).map(
          ([name, value]) =>
            value && (
              <Fact key={name} name={name}>
                {value}
              </Fact>
            ),
        )}
      </Facts>
    </Card>
  );
}

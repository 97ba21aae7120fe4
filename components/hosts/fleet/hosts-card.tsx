import { Card } from '@/components/ui/card';
import { formatCount } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import { listHosts } from '@/lib/hosts/contracts';
import { useHostRead } from '../use-host-read';
import { HostTable } from './host-table';
import { worstHosts } from './view';

/** The hosts of a service or, without one, of the project. */
export function HostsCard({ service }: { service?: string }) {
  const { hosts, total } = useHostRead(listHosts, worstHosts(service));
  if (total === 0) return null;
  const all = <TextLink href="/hosts">{service ? 'All hosts' : `All ${formatCount(total)}`}</TextLink>;
  return (
    <Card title="Hosts" actions={total > hosts.length && all}>
      <HostTable hosts={hosts} />
    </Card>
  );
}

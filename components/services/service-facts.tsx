import { reportPath, servicePath, sitePath } from '@/components/data/paths';
import { useRead } from '@/components/data/use-read';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { formatLatency, formatPercent } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import { listSites } from '@/lib/analytics/sites/contracts';
import type { getService } from '@/lib/overview/contracts';
import type { Output } from '@/lib/platform/operations/contract';

function Links({ name, to, pathOf }: { name: string; to: string[]; pathOf: (to: string) => string }) {
  if (to.length === 0) return null;
  return (
    <Fact name={name}>
      <span className="flex flex-wrap justify-end gap-x-3">
        {to.map((label) => (
          <TextLink key={label} href={pathOf(label)}>
            {label}
          </TextLink>
        ))}
      </span>
    </Fact>
  );
}

export function ServiceFacts({ service }: { service: Output<typeof getService> }) {
  const { stats, hosts, repo } = service;
  const sites = useRead(listSites, {}).data.sites.filter((site) => site.service === service.name);
  return (
    <Card title="About">
      <Facts>
        <Fact name="Uptime">{formatPercent(stats.total.uptime)}</Fact>
        <Fact name="Average response">{formatLatency(stats.total.averageMs)}</Fact>
        <Fact name="By month">
          <TextLink href={reportPath(service.name)}>Uptime report</TextLink>
        </Fact>
        <Links name="Analytics" to={sites.map(({ domain }) => domain)} pathOf={sitePath} />
        <Links name="Depends on" to={service.dependsOn} pathOf={servicePath} />
        <Links name="Needed by" to={service.dependents} pathOf={servicePath} />
        {service.namespace !== 'default' && <Fact name="Namespace">{service.namespace}</Fact>}
        {service.workloadKind && <Fact name="Workload">{service.workloadKind}</Fact>}
        {service.instances.length > 0 && <Fact name="Instances">{service.instances.length}</Fact>}
        {hosts.length > 0 && <Fact name="Hosts">{hosts.join(', ')}</Fact>}
        {repo && <Fact name="Repository">{repo}</Fact>}
        {service.public && <Fact name="Public">Yes</Fact>}
      </Facts>
    </Card>
  );
}

import { reportPath, servicePath } from '@/components/data/paths';
import { Card } from '@/components/ui/card';
import { Fact, Facts } from '@/components/ui/facts';
import { formatLatency, formatPercent } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import type { getService } from '@/lib/overview/contracts';
import type { Output } from '@/lib/platform/operations/contract';

function Neighbours({ name, services }: { name: string; services: string[] }) {
  if (services.length === 0) return null;
  return (
    <Fact name={name}>
      <span className="flex flex-wrap justify-end gap-x-3">
        {services.map((service) => (
          <TextLink key={service} href={servicePath(service)}>
            {service}
          </TextLink>
        ))}
      </span>
    </Fact>
  );
}

export function ServiceFacts({ service }: { service: Output<typeof getService> }) {
  const { stats, hosts, repo, slo } = service;
  return (
    <Card title="About">
      <Facts>
        <Fact name="Uptime">{formatPercent(stats.total.uptime)}</Fact>
        <Fact name="Average response">{formatLatency(stats.total.averageMs)}</Fact>
        <Fact name="By month">
          <TextLink href={reportPath(service.name)}>Uptime report</TextLink>
        </Fact>
        <Neighbours name="Depends on" services={service.dependsOn} />
        <Neighbours name="Needed by" services={service.dependents} />
        {hosts.length > 0 && <Fact name="Hosts">{hosts.join(', ')}</Fact>}
        {repo && <Fact name="Repository">{repo}</Fact>}
        {slo?.availability != null && <Fact name="Should succeed">{slo.availability}% of requests</Fact>}
        {slo?.latencyMs != null && (
          <Fact name="Should answer">
            {slo.latencyObjective != null && `${slo.latencyObjective}% `}within {formatLatency(slo.latencyMs)}
          </Fact>
        )}
        {service.public && <Fact name="Public">Yes</Fact>}
      </Facts>
    </Card>
  );
}

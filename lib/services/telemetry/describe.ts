import { storable } from '@/lib/platform/database/storable';
import type { Category } from '../fields';
import { programInImage, programNamed } from '../programs';
import type { serviceIdentities } from '../schema';

export type Resource = Map<string, unknown>;
export type Identity = Omit<typeof serviceIdentities.$inferSelect, 'projectId' | 'serviceId'>;

/** What a resource says of its sender. */
export interface Sender {
  identity: Identity;
  workloadKind: string | null;
  category: Category;
  types: string[];
  instance: string;
  host: string | null;
  version: string | null;
}

const LONGEST_VALUE = 200;
const WORKLOAD_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob', 'Job'].map(
  (kind) => [kind, `k8s.${kind.toLowerCase()}.name`] as const,
);
/** An eBPF agent names a workload by its place: `/k8s/default/checkout`, `/docker/api`. */
const IN_CLUSTER = /^\/k8s(-cronjob)?\/([^/]+)\/([^/]+)/;
const ON_HOST = /^\/(?:docker|system\.slice|swarm\/[^/]+)\/([^/]+?)(?:\.service)?(?:\/|$)/;

export function describeSender(resource: Resource): Sender {
  function text(key: string): string {
    const value = resource.get(key);
    if (typeof value !== 'string' && typeof value !== 'number') return '';
    return storable(String(value).trim(), LONGEST_VALUE);
  }
  const sent = text('service.name');
  const [, cron, placedIn, placed] = IN_CLUSTER.exec(sent) ?? [];
  const [kind, kindKey] = WORKLOAD_KINDS.find(([, key]) => text(key)) ?? [];
  const workload = kindKey ? text(kindKey) : '';
  const named = placed ?? ON_HOST.exec(sent)?.[1] ?? sent;
  const name = (/^(unknown_service|$)/.test(named) && workload) || named || 'unknown_service';
  const programs = [name, programInImage(text('container.image.name')), text('process.runtime.name')].flatMap(
    (candidate) => programNamed(candidate) ?? [],
  );
  const language = text('telemetry.sdk.language').toLowerCase().slice(0, 30);
  return {
    identity: {
      name,
      namespace: text('service.namespace'),
      clusterNamespace: placedIn ?? text('k8s.namespace.name'),
      environment: text('deployment.environment.name') || text('deployment.environment'),
    },
    workloadKind: cron ? 'CronJob' : (kind ?? null),
    category: programs[0]?.category ?? 'application',
    types: [...new Set([language, ...programs.map(({ type }) => type)])].filter(Boolean),
    instance: text('k8s.pod.name') || text('service.instance.id') || text('host.name'),
    host: text('k8s.node.name') || text('host.name') || null,
    version: text('service.version') || null,
  };
}

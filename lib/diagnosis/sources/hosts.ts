import { and, eq, inArray } from 'drizzle-orm';
import { readHostEvidence, type HostEvidence } from '@/lib/health/inspections/evidence/hosts';
import type { Line, Point } from '@/lib/health/inspections/lines';
import { silenceLimitMs } from '@/lib/hosts/alerts/silence-limit';
import { servicesOfWorkloads } from '@/lib/hosts/discovery/workloads';
import type { HostAlerts } from '@/lib/hosts/fields';
import { liveHostsIn } from '@/lib/hosts/find';
import type { Sample, Workload } from '@/lib/hosts/frames/fields';
import { hostReadings, hosts } from '@/lib/hosts/schema';
import { db } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import type { Scope } from '../scope';

const MOST_HOSTS = 40;
const KINDS = ['container', 'unit'] as const;
const FIGURES = {
  cpu: 'kogut_host_cpu_percent',
  steal: 'kogut_host_cpu_steal_percent',
  memory: 'kogut_host_memory_percent',
  memoryWait: 'kogut_host_pressure_memory_percent',
  oomKills: 'kogut_host_oom_kills_total',
  disk: 'kogut_host_disk_percent',
  inodes: 'kogut_host_disk_inodes_percent',
  ioBusy: 'kogut_host_io_busy_percent',
} as const;

export type HostFigure = keyof typeof FIGURES;

export interface ExaminedWorkload {
  kind: (typeof KINDS)[number];
  name: string;
  serviceId: string | null;
  /** Both are 1 or 0. */
  running: Point[];
  healthy: Point[];
  /** From the host's newest sample, if that is of the examined time. */
  latest: Pick<Workload, 'cpu' | 'memory' | 'exitCode'> | null;
}

export interface ExaminedHost {
  name: string;
  /** The candidates on it, nearest to the subject first. */
  serviceIds: string[];
  /** Null if it has never reported. */
  sampledAt: number | null;
  silentAfterMs: number;
  bootedAt: number | null;
  thresholds: HostAlerts;
  /** Percent, but for `oomKills`, which is a counter. Named by mount or device, or else by the host. */
  lines: Partial<Record<HostFigure, Line[]>>;
  workloads: ExaminedWorkload[];
}

export type Hosts = ExaminedHost[];

function workloadsOf({ lines }: HostEvidence, sample: Sample | null | undefined) {
  return KINDS.flatMap((kind) => {
    const health = lines(`kogut_${kind}_healthy`);
    return lines(`kogut_${kind}_running`).map(({ name, points }) => ({
      kind,
      name,
      running: points,
      healthy: health.find((line) => line.name === name)?.points ?? [],
      latest: sample?.[`${kind}s`]?.find((workload) => workload.name === name) ?? null,
    }));
  });
}

export async function readHosts({ projectId, examined, candidates, host }: Scope): Promise<Hosts> {
  const nearestFirst = [...candidates.values()].sort((a, b) => a.depth - b.depth);
  const names = new Set([host ?? [], ...nearestFirst.map((candidate) => candidate.hosts)].flat());
  if (names.size === 0) return [];
  const rows = await db()
    .select()
    .from(hosts)
    .leftJoin(hostReadings, eq(hostReadings.hostId, hosts.id))
    .where(and(liveHostsIn([projectId]), inArray(hosts.name, [...names].slice(0, MOST_HOSTS))))
    .orderBy(hosts.name);
  const found = rows.map((row) => row.hosts);
  const states = KINDS.flatMap((kind) => [`kogut_${kind}_running`, `kogut_${kind}_healthy`] as const);
  const [evidence, serviceOf] = await Promise.all([
    readHostEvidence(found, [...Object.values(FIGURES), ...states], { ...examined, to: examined.to + 1 }),
    servicesOfWorkloads(
      [projectId],
      found.map(({ id }) => id),
    ),
  ]);
  return rows.map(({ hosts: { id, name }, host_readings: reading }, i) => {
    const own = evidence[i]!;
    const { sampledAt = null, sample, facts, factsAt } = reading ?? {};
    const silentAfterMs = silenceLimitMs(facts?.everyMs);
    const isOfThen = sampledAt !== null && sampledAt <= examined.to + silentAfterMs;
    return {
      name,
      serviceIds: nearestFirst.filter((each) => each.hosts.includes(name)).map((each) => each.id),
      sampledAt,
      silentAfterMs,
      bootedAt: facts && factsAt ? Math.round(factsAt - facts.uptimeSeconds * SECOND) : null,
      thresholds: own.thresholds,
      lines: Object.fromEntries(
        Object.entries(FIGURES).map(([figure, metric]) => [figure, own.lines(metric)]),
      ),
      workloads: workloadsOf(own, isOfThen ? sample : null).map((workload) => ({
        ...workload,
        serviceId: serviceOf(id, workload.kind, workload.name)?.serviceId ?? null,
      })),
    };
  });
}

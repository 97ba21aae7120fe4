import { and, eq, sql } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { newId } from '@/lib/platform/ids';
import { serviceIdentities, services } from '../schema';
import type { Identity } from './describe';
import { environmentOf } from './environment';
import { namesFor } from './names';

const MOST_IN_PRODUCTION = 5000;
const MOST_ELSEWHERE = 500;
/** Takes the telemetry of workloads past those limits, so that none is lost. */
const OVERFLOW: Identity = { name: 'other-services', namespace: '', clusterNamespace: '', environment: '' };

const namespaceOf = ({ namespace, clusterNamespace }: Identity) => namespace || clusterNamespace || 'default';
const differ = (a: string, b: string) => a !== '' && b !== '' && a !== b;

const conflict = (a: Identity, b: Identity) =>
  differ(a.namespace, b.namespace) || differ(a.clusterNamespace, b.clusterNamespace);

/** An SDK and an eBPF agent each know one of a workload's two namespaces. */
const agree = (a: Identity, b: Identity) =>
  namespaceOf(a) === namespaceOf(b) ||
  (a.clusterNamespace !== '' && a.clusterNamespace === b.clusterNamespace);

const identityKey = ({ name, namespace, clusterNamespace, environment }: Identity) =>
  `${name}\0${namespace}\0${clusterNamespace}\0${environment}`;

type Known = Identity & { serviceId: string };

function sameWorkload(identity: Identity, namesakes: Known[]): string | undefined {
  const peers = namesakes.filter(
    ({ environment }) => environmentOf(environment) === environmentOf(identity.environment),
  );
  const ruledOut = new Set(peers.filter((peer) => conflict(peer, identity)).map((peer) => peer.serviceId));
  return peers.find((peer) => agree(peer, identity) && !ruledOut.has(peer.serviceId))?.serviceId;
}

/** Gives workloads their services. The transaction must hold the project's lock. */
export class Roster {
  private readonly known = new Map<string, Known[]>();
  /** Identities that `save` has yet to store, and the names of the services that they took. */
  private readonly added: Known[] = [];
  private readonly claimedNames = new Set<string>();
  private room?: { production: number; elsewhere: number };

  constructor(
    private readonly tx: Database,
    private readonly projectId: string,
  ) {}

  /** Whether a service was created or taken by a workload. */
  get changed(): boolean {
    return this.claimedNames.size > 0;
  }

  async load(identities: Identity[]): Promise<void> {
    const names = [OVERFLOW, ...identities].map(({ name }) => name);
    for (const name of names) this.known.set(name, []);
    const rows = await this.tx
      .select({ identity: serviceIdentities })
      .from(serviceIdentities)
      .innerJoin(services, eq(services.id, serviceIdentities.serviceId))
      .where(
        and(
          eq(serviceIdentities.projectId, this.projectId),
          sql`${serviceIdentities.name} = any(${sql.param([...this.known.keys()])}::text[])`,
        ),
      )
      .orderBy(services.createdAt, services.name)
      .for('key share', { of: services });
    for (const { identity } of rows) this.known.get(identity.name)!.push(identity);
  }

  async serviceOf(identity: Identity): Promise<string> {
    const namesakes = this.known.get(identity.name)!;
    const exact = namesakes.find((known) => identityKey(known) === identityKey(identity));
    if (exact) return exact.serviceId;
    const environment = environmentOf(identity.environment);
    const serviceId = sameWorkload(identity, namesakes) ?? (await this.claim(identity, environment));
    if (!serviceId) return this.serviceOf({ ...OVERFLOW, environment: environment ? 'preview' : '' });
    this.added.push({ ...identity, serviceId });
    namesakes.push({ ...identity, serviceId });
    return serviceId;
  }

  async save(): Promise<void> {
    if (this.added.length === 0) return;
    await this.tx.$client`
      insert into service_identities (project_id, name, namespace, cluster_namespace, environment, service_id)
      select ${this.projectId}, * from json_to_recordset(${JSON.stringify(this.added)}::text::json)
        as added (name text, namespace text, "clusterNamespace" text, environment text, "serviceId" text)`;
  }

  private async takeRoom(environment: string | null): Promise<boolean> {
    this.room ??= (
      await this.tx.$client<[{ production: number; elsewhere: number }]>`
        select ${MOST_IN_PRODUCTION}::int - count(*) filter (where environment is null) as production,
               ${MOST_ELSEWHERE}::int - count(environment) as elsewhere
        from services where project_id = ${this.projectId} and source = 'telemetry'`
    )[0];
    return this.room[environment === null ? 'production' : 'elsewhere']-- > 0;
  }

  /** The first of its names that is free, or belongs to a service that no workload has taken. */
  private async claim(identity: Identity, environment: string | null): Promise<string | undefined> {
    const mayCreate = identity.name === OVERFLOW.name || (await this.takeRoom(environment));
    const namespace = namespaceOf(identity).replaceAll(':', '-');
    const qualifiers = [...new Set([namespace, identity.clusterNamespace || namespace])];
    for (const name of namesFor(identity.name, qualifiers, environment)) {
      if (this.claimedNames.has(name)) {
        if (mayCreate) continue;
        return;
      }
      const [claimed] = await this.tx.$client<{ id: string }[]>`
        insert into services as taken (id, project_id, name, namespace, environment, source, created_at)
        select ${newId()}, ${this.projectId}, ${name}, ${namespace}, ${environment}, 'telemetry', ${now()}::bigint
        where ${mayCreate} or exists (select from services where project_id = ${this.projectId} and name = ${name})
        on conflict (project_id, name) do update
          set namespace = excluded.namespace, environment = excluded.environment,
              category = case taken.category when 'external' then 'application' else taken.category end
          where not exists (select from service_identities where service_id = taken.id)
        returning id`;
      if (claimed) this.claimedNames.add(name);
      if (claimed || !mayCreate) return claimed?.id;
    }
  }
}

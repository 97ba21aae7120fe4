import { and, eq, sql, type SQL } from 'drizzle-orm';
import { onlyOne } from '@/lib/access/only-one';
import { inspectDatabase, inspectHost } from '@/lib/health/inspections/inspect-node';
import { findHost, liveHostsIn } from '@/lib/hosts/find';
import { readHostRows } from '@/lib/hosts/list';
import { hostReadings, hosts } from '@/lib/hosts/schema';
import { db } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import type { Input, Output } from '@/lib/platform/operations/contract';
import { rankOf } from '@/lib/health/status-order';
import type { getNode, listNodes, NodeRow } from './contracts';
import { readManagedDatabases } from './databases';

async function readHostNodes(projectIds: string[], condition?: SQL): Promise<NodeRow[]> {
  const { facts, sample } = hostReadings;
  const gpus = sql<string[] | null>`jsonb_path_query_array(${sample}::jsonb, '$.gpus[*].name')`;
  const [rows, readings] = await Promise.all([
    readHostRows(projectIds, condition),
    db()
      .select({ project: hosts.projectId, name: hosts.name, facts, gpus })
      .from(hosts)
      .innerJoin(hostReadings, eq(hostReadings.hostId, hosts.id))
      .where(and(liveHostsIn(projectIds), condition)),
  ]);
  const byName = new Map(readings.map((reading) => [`${reading.project} ${reading.name}`, reading]));
  return rows.map((row) => {
    const reading = byName.get(`${row.project} ${row.name}`);
    const { kernel = null, instanceType = null, addresses = [] } = reading?.facts ?? {};
    return {
      ...row,
      kind: 'host',
      kernel,
      instanceType,
      addresses,
      gpus: reading?.gpus ?? [],
      engine: null,
      checks: [],
    };
  });
}

async function readDatabaseNodes(projectIds: string[]): Promise<NodeRow[]> {
  return (await Promise.all(projectIds.map(readManagedDatabases))).flat();
}

async function findDatabaseNode(projectIds: string[], name: string): Promise<NodeRow | undefined> {
  const found = (await readDatabaseNodes(projectIds))
    .filter((node) => node.name === name)
    .map((node) => ({ ...node, projectId: node.project }));
  return onlyOne(db(), found, `database ${name}`);
}

export async function readNodes(
  projectIds: string[],
  query: Input<typeof listNodes>['query'],
): Promise<NodeRow[]> {
  const search = query.search?.toLowerCase() ?? '';
  const both = await Promise.all([
    query.kind === 'database' ? [] : readHostNodes(projectIds),
    query.kind === 'host' ? [] : readDatabaseNodes(projectIds),
  ]);
  return both
    .flat()
    .filter(({ name, addresses }) => [name, ...addresses].some((text) => text.toLowerCase().includes(search)))
    .sort((a, b) => rankOf(a.status) - rankOf(b.status) || a.name.localeCompare(b.name, 'en'));
}

export async function readNode(projectIds: string[], name: string): Promise<Output<typeof getNode>> {
  const host = await findHost(projectIds, name);
  const [node] = host
    ? await readHostNodes([host.projectId], eq(hosts.id, host.id))
    : [await findDatabaseNode(projectIds, name)];
  if (!node) throw notFound('host');
  const inspections = await (host ? inspectHost(host) : inspectDatabase(node.checks.map(({ id }) => id)));
  return { ...node, inspections };
}

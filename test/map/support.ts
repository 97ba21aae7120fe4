import { readMap } from '@/lib/health/map/read-map';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { HOUR } from '@/lib/platform/duration';
import { newId } from '@/lib/platform/ids';
import { ensureServices } from '@/lib/services/ensure';
import { span } from '../traces/support';

export async function addCheck(projectId, service, kind, target) {
  const serviceId = (await ensureServices(db(), projectId, [service], 'panel')).get(service);
  await db().$client`
    insert into checks (id, project_id, service_id, name, kind, target, sealed_input, status, status_since, source, created_at)
    values (${newId()}, ${projectId}, ${serviceId}, ${kind}, ${kind}, ${target}, '', 'up', 0, 'panel', 0)`;
}

export const childOf = (parent, given) => span({ traceId: parent.traceId, parentId: parent.id, ...given });

export const lastHour = () => ({ from: now() - HOUR, to: now() });

/** Nodes by name, and edges as `from > to`. */
export async function mapOf(projectId, environment?) {
  const { nodes, edges } = await readMap([projectId], lastHour(), environment);
  const names = new Map(nodes.map(({ id, name }) => [id, name]));
  return {
    nodes: Object.fromEntries(nodes.map((node) => [node.name, node])),
    edges: Object.fromEntries(
      edges.map((edge) => [`${names.get(edge.fromId)} > ${names.get(edge.toId)}`, edge]),
    ),
  };
}

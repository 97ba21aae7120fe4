import { readServiceConnections } from '@/lib/health/map/connections';
import { db } from '@/lib/platform/database/client';
import { DAY, MINUTE } from '@/lib/platform/duration';
import { learnCalls } from '@/lib/traces/edges/learn';
import { descend } from '@/lib/traces/views/tree';
import type { Question, Scope } from './scope';
import type { Traces } from './sources/traces';
import { walk, type Edge, type Node } from './walk';

const BASELINE_MS = 30 * MINUTE;
const MOST_CANDIDATES = 200;

/** A callee that is no longer called may be the very cause, so the calls of the day before count. */
function readEdges(projectId: string, since: number): Promise<Edge[]> {
  return db().$client<Edge[]>`
    select service_id as "fromId", dependency_id as "toId" from service_edges where project_id = ${projectId}
    union select service_id, dependency_id from service_calls
      where project_id = ${projectId} and last_seen_at > ${since - DAY}`;
}

/** The project's services, each with the hosts that it lists or was seen on. */
async function readNodes(projectId: string, since: number): Promise<Node[]> {
  const rows = await db().$client<Node[]>`
    select id, name, hosts || array(
      select distinct host from service_instances
      where service_id = services.id and host is not null and last_seen_at > ${since - 10 * MINUTE}
      order by host limit 20
    ) as hosts
    from services where project_id = ${projectId} and archived_at is null`;
  return rows.map((node) => ({ ...node, hosts: [...new Set(node.hosts)] }));
}

export async function readScope(question: Question): Promise<Scope> {
  const { projectId, window } = question;
  const examined = { from: window.from - BASELINE_MS, to: window.to };
  await learnCalls([projectId]);
  const [nodes, edges, connections] = await Promise.all([
    readNodes(projectId, examined.from),
    readEdges(projectId, examined.from),
    readServiceConnections(projectId, examined),
  ]);
  return { ...question, examined, ...walk(question, nodes, [...edges, ...connections], MOST_CANDIDATES) };
}

/** Traces may show calls that the map has not learned yet, or that lie past the nearest candidates. */
export async function widenScope(scope: Scope, { sampled }: Traces): Promise<Scope> {
  const edges = new Map(scope.edges.map((edge) => [edge.fromId + edge.toId, edge]));
  const add = (fromId?: string, toId?: string) => {
    if (fromId && toId && fromId !== toId) edges.set(fromId + toId, { fromId, toId });
  };
  for (const { span, parent } of descend(sampled.flatMap(({ roots }) => roots))) {
    add(parent?.span.serviceId, span.serviceId);
    add(span.serviceId, span.calleeId);
  }
  if (edges.size === scope.edges.length || !scope.serviceId) return scope;
  const nodes = await readNodes(scope.projectId, scope.examined.from);
  const wider = walk(scope, nodes, [...edges.values()], 2 * MOST_CANDIDATES);
  return { ...scope, candidates: wider.candidates, edges: wider.edges };
}

import type { NodeRow } from '@/lib/overview/hosts/contracts';
import { nodeId } from '../ids';
import { lean, rounded } from '../size';
import { showEnd } from './incidents';
import { showText } from './text';

const MOST_ADDRESSES = 10;

export const showFigure = (value: number | null) => value && rounded(value);

export const showNode = (node: NodeRow) => ({
  id: nodeId(node),
  name: node.name,
  cluster: node.project,
  status: node.status,
  ...lean({
    trouble: showText(node.trouble),
    last_seen_at: node.status === 'down' ? showEnd(node.lastSeenAt) : null,
    managed_database: node.kind === 'database' ? (node.engine ?? true) : null,
    os: node.os,
    kernel: node.kernel,
    instance_type: node.instanceType,
    cpu_percent: showFigure(node.cpu),
    memory_percent: showFigure(node.memory),
    gpus: node.gpus,
    rx_bytes_per_second: showFigure(node.received),
    tx_bytes_per_second: showFigure(node.sent),
    ips: node.addresses.slice(0, MOST_ADDRESSES),
  }),
});

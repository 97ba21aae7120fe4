import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Socket, SocketSource } from './socket';

const TIMEOUT_MS = 30_000;
const MOST_FILTERED_PORTS = 100;

const ENDS = /^\d+\s+\d+\s+(\S+):(\d+)\s+(\S+):(\d+|\*)/;

/** A line of `ss` for one state. Only its dual-stack listeners have the address `*`. */
export function parseSsLine(line: string, listening: boolean): Socket | null {
  const [, local, localPort, remote, remotePort] = ENDS.exec(line) ?? [];
  if (!local || !remote) return null;
  const rtt = / rtt:([\d.]+)/.exec(line)?.[1];
  return {
    listening,
    localPort: Number(localPort),
    address: (listening ? local : remote).replace(/%.*|[[\]]/g, '').replace('*', '0.0.0.0'),
    port: Number(listening ? localPort : remotePort),
    inode: / ino:(\d+)/.exec(line)?.[1] ?? '',
    cgroup: / cgroup:(\S+)/.exec(line)?.[1],
    process: /users:\(\("([^"]+)"/.exec(line)?.[1],
    pid: Number(/,pid=(\d+)/.exec(line)?.[1]) || undefined,
    rttMs: rtt === undefined ? undefined : Number(rtt),
  };
}

async function runSs(state: string, filter: string[], take: (socket: Socket) => void, signal: AbortSignal) {
  const options = ['--no-header', '--oneline', '--tcp', '--numeric', '--extended', '--processes', '--info'];
  const child = spawn('ss', [...options, 'state', state, ...filter], {
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: TIMEOUT_MS,
    signal,
  });
  createInterface({ input: child.stdout }).on('line', (line) => {
    const socket = parseSsLine(line, state === 'listening');
    if (socket) take(socket);
  });
  await once(child, 'close');
  if (child.exitCode !== 0) throw new Error('ss failed');
}

/** The agent's own namespace, with round-trip times and cgroups, which need no privileges. */
export function ssSource(signal: AbortSignal): SocketSource {
  return async (take) => {
    const ports = new Set<number>();
    const takeListener = (socket: Socket) => {
      ports.add(socket.port);
      take(socket);
    };
    await runSs('listening', [], takeListener, signal);
    // The kernel then skips a busy server's incoming connections, which are most of its sockets.
    const outgoing = [...ports].slice(0, MOST_FILTERED_PORTS).map((port) => `sport != :${port}`);
    await runSs('established', outgoing, take, signal);
  };
}

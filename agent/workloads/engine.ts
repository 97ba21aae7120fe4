import { get, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';

/** The parts of Docker's Engine API that the agent reads. Podman answers the same paths. */
export interface ContainerSummary {
  Id: string;
  Names?: string[] | null;
  Image?: string;
  Created: number;
  State: string;
  /** For people: "Up 3 seconds (healthy)", "Exited (1) 2 days ago". */
  Status?: string;
  Ports?: { IP?: string; PublicPort?: number; PrivatePort: number; Type: string }[] | null;
  NetworkSettings?: {
    Networks?: Record<string, { IPAddress?: string; GlobalIPv6Address?: string } | null> | null;
  };
}

export interface ContainerInspection {
  RestartCount?: number;
  Config?: { Image?: string; Tty?: boolean };
  HostConfig?: { Memory?: number };
  State: {
    Pid: number;
    ExitCode: number;
    OOMKilled: boolean;
    StartedAt: string;
    Health?: { Status?: string } | null;
    /** The name in early releases of Podman. */
    Healthcheck?: { Status?: string } | null;
  };
}

export interface ContainerStats {
  cpu_stats?: { cpu_usage?: { total_usage?: number } };
  memory_stats?: { usage?: number; stats?: Record<string, number> };
}

export class EngineRefusal extends Error {
  constructor(readonly status: number) {
    super(`it answered with status ${status}`);
  }
}

/** Only ever a GET. Paths carry no version, so every engine answers in its own. */
export function openEngine(socketPath: string, path: string, signal: AbortSignal): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    get({ socketPath, path, signal, agent: false }, (response) => {
      if (response.statusCode === 200) return resolve(response);
      response.destroy();
      reject(new EngineRefusal(response.statusCode ?? 0));
    }).on('error', reject);
  });
}

export async function askEngine<T>(socket: string, path: string, signal: AbortSignal): Promise<T> {
  return JSON.parse(await text(await openEngine(socket, path, signal))) as T;
}

/** Docker clears `OOMKilled` when it restarts a container, often before a beat sees it; its events remember. */
export async function countOomEvents(
  socket: string,
  id: string,
  from: string,
  to: string,
  signal: AbortSignal,
) {
  const query = new URLSearchParams({
    since: (Date.parse(from) / 1000).toFixed(3),
    until: (Date.parse(to) / 1000).toFixed(3),
    filters: JSON.stringify({ container: [id], event: ['oom'] }),
  });
  const events = await text(await openEngine(socket, `/events?${query.toString()}`, signal));
  return events.split('\n').filter((line) => line.trim()).length;
}

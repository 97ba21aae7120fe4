import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';

const defaults = () => ({
  id: randomBytes(32).toString('hex'),
  image: 'nginx:1.27',
  state: 'running',
  status: 'Up 2 hours',
  health: '',
  restarts: 0,
  exitCode: 0,
  oomKilled: false,
  oomEvents: 0,
  startedAt: '2026-01-01T00:00:00.123456789Z',
  memoryLimit: 0,
  address: '172.17.0.2',
  ports: [] as { IP?: string; PublicPort?: number; PrivatePort: number; Type: string }[],
  stats: {} as object,
  tty: false,
  log: [] as { at: number; bytes: Buffer }[],
  followers: new Set<ServerResponse>(),
  /** How requests about this one container end. */
  fault: null as number | 'hang' | null,
});
type StandIn = ReturnType<typeof defaults> & { name: string; pid: number; created: number };

function streamLog(container: StandIn, url: string, response: ServerResponse) {
  const since = Math.round(Number(/since=([\d.]+)/.exec(url)?.[1]) * 1000);
  response.flushHeaders();
  for (const { at, bytes } of container.log) if (at >= since) response.write(bytes);
  if (container.state !== 'running') return void response.end();
  container.followers.add(response);
  response.on('close', () => container.followers.delete(response));
}

/** Speaks the Engine API on a Unix socket, in Docker's wording or Podman's. Change a container by assigning to it. */
export async function startDocker(socket: string, flavour: 'docker' | 'podman' = 'docker') {
  const containers = new Set<StandIn>();
  let added = 0;

  const summarize = (container: StandIn) => ({
    Id: container.id,
    Names: [`/${container.name}`],
    Image: container.image,
    Command: 'serve --password=hunter2',
    Labels: { token: 'hunter2' },
    Created: container.created,
    State: container.state,
    Status:
      container.health && flavour === 'docker'
        ? `${container.status} (${container.health.replace('starting', 'health: starting')})`
        : container.status,
    Ports: container.ports,
    NetworkSettings: { Networks: { bridge: { IPAddress: container.address, GlobalIPv6Address: '' } } },
  });
  const inspect = (container: StandIn) => ({
    Id: container.id,
    RestartCount: container.restarts,
    Config: { Image: container.image, Tty: container.tty, Env: ['PASSWORD=hunter2'] },
    HostConfig: { Memory: container.memoryLimit },
    State: {
      Status: container.state,
      Pid: container.state === 'running' ? container.pid : 0,
      ExitCode: container.exitCode,
      OOMKilled: container.oomKilled,
      StartedAt: container.startedAt,
      ...((container.health || flavour === 'podman') && { Health: { Status: container.health } }),
    },
  });

  const server = createServer(({ url = '' }, response) => {
    docker.requests.push(url);
    const container = [...containers].find(({ id }) => url.includes(id));
    const fault = docker.fault ?? container?.fault;
    if (fault === 'hang') return;
    if (fault) return void response.writeHead(fault).end('{"message":"no"}');
    if (url.startsWith('/containers/json'))
      return void response.end(JSON.stringify([...containers].map(summarize)));
    if (!container) return void response.writeHead(404).end('{"message":"No such container"}');
    if (url.startsWith('/events')) return void response.end('{"Action":"oom"}\n'.repeat(container.oomEvents));
    if (url.includes('/logs')) return streamLog(container, url, response);
    response.end(JSON.stringify(url.includes('/stats') ? container.stats : inspect(container)));
  });

  const docker = {
    socket,
    containers,
    requests: [] as string[],
    /** How every request ends. */
    fault: null as StandIn['fault'],
    add(name: string, fields: Partial<StandIn> = {}) {
      added++;
      const container = { ...defaults(), name, pid: 1000 + added, created: added, ...fields };
      containers.add(container);
      return container;
    },
    /** Logs each line of `text`, all with one timestamp. Stream 2 is standard error. */
    print(container: StandIn, text: string, stream = 1) {
      const at = Date.now();
      const chunks = text.split(/(?<=\n)/).flatMap((line) => {
        const payload = Buffer.from(`${new Date(at).toISOString().replace('Z', '000000Z')} ${line}`);
        const header = Buffer.from([stream, 0, 0, 0, 0, 0, 0, 0]);
        header.writeUInt32BE(payload.length, 4);
        return container.tty ? [payload] : [header, payload];
      });
      const bytes = Buffer.concat(chunks);
      container.log.push({ at, bytes });
      for (const follower of container.followers) follower.write(bytes);
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
  await once(server.listen(socket), 'listening');
  return docker;
}

import { z } from 'zod';

const name = z.string().min(1).max(300);
/** Null where a source failed, or has no earlier reading to compare with. */
const amount = z.number().nonnegative().nullable();

/** What the machine is. Sent at the start, when it changes, and hourly. */
export const factsFrame = z.object({
  hostname: name,
  os: name.nullable(),
  kernel: name,
  arch: name,
  cpuModel: name.nullable(),
  cpus: z.number(),
  instanceType: name.nullable(),
  addresses: z.array(name),
  /** Of the running kernel, which every container on the machine shares. */
  bootId: name.nullable(),
  uptimeSeconds: z.number(),
  agentVersion: name,
  everyMs: z.number(),
});
export type Facts = z.infer<typeof factsFrame>;

const disk = z.object({
  mount: name,
  device: name,
  type: name,
  size: z.number(),
  used: z.number(),
  available: z.number(),
  inodes: amount,
  inodesUsed: amount,
});
export type Disk = z.infer<typeof disk>;

/** A container or a systemd unit. */
const workload = z.object({
  name,
  /** As its manager names it: running, exited, restarting, active, failed and so on. */
  state: name,
  health: z.enum(['healthy', 'unhealthy', 'starting']).nullable(),
  image: name.nullable(),
  restarts: amount,
  /** How it last ended, while it is not running. A signal counts as 128 plus its number. */
  exitCode: z.number().nullish(),
  oomKills: amount,
  /** Percent of one CPU. */
  cpu: amount,
  memory: amount,
  memoryLimit: amount,
});
export type Workload = z.infer<typeof workload>;

/** One reading. Sizes are bytes, rates are per second since the reading before, and shares are percent. */
export const sampleFrame = z.object({
  cpu: z.object({ busy: amount, user: amount, system: amount, iowait: amount, steal: amount }).nullish(),
  load: z.tuple([z.number(), z.number(), z.number()]).nullish(),
  memory: z.object({ size: z.number(), used: z.number(), cached: z.number() }).nullish(),
  swap: z.object({ size: z.number(), used: z.number() }).nullish(),
  pressure: z.object({ cpu: amount, memory: amount, io: amount }).nullish(),
  /** Since the machine started. */
  oomKills: amount.optional(),
  disks: z.array(disk).nullish(),
  io: z.array(z.object({ device: name, read: amount, written: amount, busy: amount })).nullish(),
  network: z.array(z.object({ name, received: amount, sent: amount, errors: amount })).nullish(),
  temperatures: z.array(z.object({ sensor: name, celsius: z.number() })).nullish(),
  gpus: z
    .array(
      z.object({
        index: z.number(),
        name,
        busy: amount,
        memoryUsed: amount,
        memorySize: amount,
        celsius: amount,
        watts: amount,
      }),
    )
    .nullish(),
  containers: z.array(workload).nullish(),
  units: z.array(workload).nullish(),
  /** Sources that should work and did not, each with what to do about it. */
  problems: z.array(z.object({ source: name, message: z.string().max(1000) })).nullish(),
});
export type Sample = z.infer<typeof sampleFrame>;

const owner = z.object({ kind: z.enum(['container', 'unit', 'process']), name }).nullable();
const port = z.int().min(1).max(65_535);

const listener = z.object({
  /** As it is bound: `0.0.0.0` and `::` stand for every address of the host. */
  address: name,
  port,
  owner,
  /** Of a published port: where it leads inside the container. */
  containerPort: port.optional(),
  /** It is on a container's own address, which only this host reaches. */
  internal: z.boolean().optional(),
});
export type Listener = z.infer<typeof listener>;

/** Who listens and who talks to whom. Sent every minute, and sooner when the listeners change. */
export const socketsFrame = z.object({
  listeners: z.array(listener).max(1000),
  connections: z
    .array(z.object({ owner, address: name, port, count: z.int32().positive(), rttMs: amount }))
    .max(200),
});
export type Sockets = z.infer<typeof socketsFrame>;

/**
 * The body of `POST /agent/v1/frames`. An agent repeats a delivery under the same `id` until it is
 * acknowledged. Frames carry their age rather than a time, so the host's clock does not matter.
 */
export const delivery = z.object({
  id: z.string().min(1).max(100),
  frames: z.array(z.object({ type: z.string(), ageMs: z.number().nonnegative(), data: z.unknown() })),
});

import { existsSync } from 'node:fs';
import { listNames, numberAt, readIfAllowed } from '../machine/files';

export interface Usage {
  cpuSeconds: number | null;
  memory: number | null;
  memoryLimit: number | null;
  oomKills: number | null;
}

/** Cgroups v1 writes "no limit" as a number near 2^63. */
const NO_LIMIT = 2 ** 62;

/** A cgroup can go at any moment, and has files only for the controllers turned on. */
const read = (path: string) => readIfAllowed(path) ?? '';
const numberIn = (text: string) => (/^\d+$/.test(text) ? Number(text) : null);
const divide = (value: number | null, by: number) => (value === null ? null : value / by);

/** As `docker stats` counts it: without the page cache that the kernel would drop first. */
export function withoutCache(used: number | null, inactiveFile: number | null): number | null {
  return used !== null && inactiveFile !== null && inactiveFile < used ? used - inactiveFile : used;
}

function readV2(base: string, path: string): Usage {
  const file = (name: string) => read(`${base}${path}/${name}`);
  return {
    cpuSeconds: divide(numberAt(file('cpu.stat'), 'usage_usec'), 1e6),
    memory: withoutCache(numberIn(file('memory.current')), numberAt(file('memory.stat'), 'inactive_file')),
    memoryLimit: numberIn(file('memory.max')),
    oomKills: numberAt(file('memory.events'), 'oom_kill'),
  };
}

function readV1(base: string, path: string): Usage {
  const memory = (name: string) => read(`${base}/memory${path}/memory.${name}`);
  const limit = numberIn(memory('limit_in_bytes'));
  return {
    cpuSeconds: divide(numberIn(read(`${base}/cpuacct${path}/cpuacct.usage`)), 1e9),
    memory: withoutCache(numberIn(memory('usage_in_bytes')), numberAt(memory('stat'), 'total_inactive_file')),
    memoryLimit: limit !== null && limit < NO_LIMIT ? limit : null,
    oomKills: numberAt(memory('oom_control'), 'oom_kill'),
  };
}

export type Cgroups = ReturnType<typeof openCgroups>;

export function openCgroups(root: string) {
  const top = root.replace(/\/+$/, '');
  const base = `${top}/sys/fs/cgroup`;
  const unified = existsSync(`${base}/cgroup.controllers`);

  function findServices(slice: string): [name: string, path: string][] {
    return listNames(`${base}${unified ? '' : '/systemd'}${slice}`).flatMap((name) => {
      if (name.endsWith('.slice')) return findServices(`${slice}/${name}`);
      return name.endsWith('.service') ? [[name, `${slice}/${name}`]] : [];
    });
  }

  return {
    /** Null when the cgroup is not visible. */
    usage(path: string): Usage | null {
      const usage = unified ? readV2(base, path) : readV1(base, path);
      return usage.cpuSeconds === null && usage.memory === null ? null : usage;
    },

    /** From the main process, or else, as when the agent is in a container itself, from the usual places. */
    ofContainer(id: string, pid: number): string | null {
      const own = read(`${top}/proc/${pid}/cgroup`)
        .split('\n')
        .filter((line) => line.includes(id) && !line.includes('/..'))
        // The process may sit in a child of the container's cgroup.
        .map((line) => line.slice(line.indexOf('/')).replace(new RegExp(`(${id}[^/]*).*`), '$1'));
      const usual = [
        `/system.slice/docker-${id}.scope`,
        `/docker/${id}`,
        `/machine.slice/libpod-${id}.scope`,
        `/libpod_parent/libpod-${id}`,
      ];
      return (
        [...own, ...usual].find((path) => existsSync(`${base}${unified ? '' : '/memory'}${path}`)) ?? null
      );
    },

    services: () => new Map(findServices('')),
  };
}

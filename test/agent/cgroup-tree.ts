import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

interface Figures {
  cpuSeconds?: number;
  memory?: number;
  cache?: number;
  limit?: number;
  oomKills?: number;
}

/** Writes cgroups under `root` as the kernel lays them out. `memory` includes `cache`. */
export function cgroupTree(root: string, version: 1 | 2 = 2) {
  const base = join(root, 'sys/fs/cgroup');
  const write = (path: string, text: string | number) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${text}\n`);
  };
  if (version === 2) write(`${base}/cgroup.controllers`, 'cpu io memory pids');

  return {
    set(path: string, { cpuSeconds = 0, memory = 0, cache = 0, limit, oomKills = 0 }: Figures = {}) {
      const files =
        version === 2
          ? {
              [`${path}/cpu.stat`]: `usage_usec ${cpuSeconds * 1e6}\nuser_usec 1\nsystem_usec 1`,
              [`${path}/memory.current`]: memory,
              [`${path}/memory.stat`]: `anon 1\nfile 2\ninactive_anon 3\ninactive_file ${cache}\nactive_file 4`,
              [`${path}/memory.max`]: limit ?? 'max',
              [`${path}/memory.events`]: `low 0\nmax 9\noom 9\noom_kill ${oomKills}\noom_group_kill 0`,
            }
          : {
              [`/systemd${path}/cgroup.procs`]: 1,
              [`/cpuacct${path}/cpuacct.usage`]: cpuSeconds * 1e9,
              [`/memory${path}/memory.usage_in_bytes`]: memory,
              [`/memory${path}/memory.stat`]: `cache 2\ninactive_file 1\ntotal_inactive_file ${cache}`,
              [`/memory${path}/memory.limit_in_bytes`]: limit ?? '9223372036854771712',
              [`/memory${path}/memory.oom_control`]: `oom_kill_disable 0\nunder_oom 0\noom_kill ${oomKills}`,
            };
      for (const [file, text] of Object.entries(files)) write(base + file, text);
    },
    remove(path: string) {
      for (const hierarchy of ['', '/systemd', '/cpuacct', '/memory']) {
        rmSync(base + hierarchy + path, { recursive: true, force: true });
      }
    },
    place(pid: number, path: string) {
      write(
        `${root}/proc/${pid}/cgroup`,
        version === 2 ? `0::${path}` : `5:memory:${path}\n3:cpu,cpuacct:${path}\n0::/`,
      );
    },
  };
}

import type { StatsFs } from 'node:fs';
import fs from 'node:fs/promises';
import { join } from 'node:path';
import type { Disk } from '@/lib/hosts/frames/fields';
import type { Collector, Machine } from '../collector';
import { readText } from './files';
import { diskMounts, mayHang, type Mount } from './mounts';

const PATIENCE_MS = 1000;
/** A call that hangs holds one of libuv's four threads, and cannot be cancelled. */
const MOST_HUNG = 2;
const LONGEST_NAME = 300;

function toDisk(
  { mount, device, type }: Mount,
  { bsize, blocks, bfree, bavail, files, ffree }: StatsFs,
): Disk {
  const hasInodes = files > 0 && ffree <= files;
  return {
    mount: mount.slice(0, LONGEST_NAME),
    device: device.slice(0, LONGEST_NAME),
    type,
    size: blocks * bsize,
    used: Math.max(0, blocks - bfree) * bsize,
    // Unsigned, so a disk that has eaten into its reserve can show a vast number.
    available: bavail <= blocks ? bavail * bsize : 0,
    inodes: hasInodes ? files : null,
    inodesUsed: hasInodes ? files - ffree : null,
  };
}

/** Mounts of one server hang together, so one unanswered call speaks for them all. */
function provider(mount: Mount): string {
  return (mayHang(mount) && /^(\/\/[^/]+|.+?:(?=\/))/.exec(mount.device)?.[0]) || mount.identity;
}

export function diskCollector({ root }: Machine): Collector {
  const unanswered = new Set<string>();

  function measure(mount: Mount): Promise<StatsFs> {
    const key = provider(mount);
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(new Error('it does not answer'));
      if (unanswered.has(key)) return giveUp();
      if (mayHang(mount) && unanswered.size >= MOST_HUNG) return reject(new Error('other mounts hang'));
      unanswered.add(key);
      const timer = setTimeout(giveUp, PATIENCE_MS);
      fs.statfs(join(root, mount.mount))
        .finally(() => {
          clearTimeout(timer);
          unanswered.delete(key);
        })
        .then(resolve, reject);
    });
  }

  return {
    name: 'disks',
    async collect() {
      // From inside a container, the host's mounts are those of its first process.
      const mountinfo = readText(root, root === '/' ? 'proc/self/mountinfo' : 'proc/1/mountinfo');
      if (mountinfo === null) return {};
      const disks: Disk[] = [];
      const failures: string[] = [];
      for (const mount of diskMounts(mountinfo)) {
        try {
          const stats = await measure(mount);
          if (stats.blocks > 0) disks.push(toDisk(mount, stats));
        } catch (error) {
          const { code, message } = error as NodeJS.ErrnoException;
          const isPrivate = code === 'EACCES' && mount.type.startsWith('fuse');
          if (code === 'ENOENT' || isPrivate) continue;
          const reason =
            code === 'EACCES' ? "let the agent's user enter the folders above it" : (code ?? message);
          failures.push(`${mount.mount} (${reason})`);
        }
      }
      if (failures.length === 0) return { disks };
      return {
        disks,
        problems: [{ source: 'disks', message: `Cannot measure ${failures.join(', ')}.`.slice(0, 1000) }],
      };
    },
  };
}

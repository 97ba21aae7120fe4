import type { Collector, Machine } from '../collector';
import { numberAt, readIfAllowed, readText } from './files';

/** ZFS gives its cache back down to `c_min`, but the kernel does not count that as available. */
function reclaimableArc(root: string): number {
  const stats = readIfAllowed(root, 'proc/spl/kstat/zfs/arcstats') ?? '';
  return Math.max(0, (numberAt(stats, 'size') ?? 0) - (numberAt(stats, 'c_min') ?? 0));
}

export function memoryCollector({ root }: Machine): Collector {
  return {
    name: 'memory',
    collect() {
      const info = readText(root, 'proc/meminfo');
      if (info === null) return {};
      const bytes = (key: string) => (numberAt(info, key) ?? 0) * 1024;
      const size = bytes('MemTotal');
      if (size === 0) throw new Error('/proc/meminfo has no MemTotal.');
      const cached = bytes('Buffers') + bytes('Cached') + bytes('SReclaimable');
      // Some containers leave MemAvailable out, or show the outer machine's.
      const isStated = numberAt(info, 'MemAvailable') !== null && bytes('MemAvailable') <= size;
      const available = isStated ? bytes('MemAvailable') : bytes('MemFree') + cached;
      const used = Math.max(0, size - available);
      // A cache larger than all that is in use is the outer machine's.
      const arc = reclaimableArc(root);
      const ownArc = arc <= used ? arc : 0;
      return {
        memory: { size, used: used - ownArc, cached: Math.min(size, cached + ownArc) },
        swap: { size: bytes('SwapTotal'), used: Math.max(0, bytes('SwapTotal') - bytes('SwapFree')) },
      };
    },
  };
}

export function oomCollector({ root }: Machine): Collector {
  return {
    name: 'oom',
    collect() {
      const oomKills = numberAt(readText(root, 'proc/vmstat') ?? '', 'oom_kill');
      return oomKills === null ? {} : { oomKills };
    },
  };
}

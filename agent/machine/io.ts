import type { Collector, Machine } from '../collector';
import { listNames, readText } from './files';
import { counterRates, percentOf, round } from './rates';

/** In diskstats, whatever the device's own sector size. */
const SECTOR_BYTES = 512;
const MOST_BYTES_A_SECOND = 1e12;
/** Devices that pass their work to another, live in memory, or are a second path to a disk. */
const NOT_A_DISK = /^(loop|z?ram|sr|fd|dm-|md_?d?|zd|bcache|drbd|nvme\d+c|mmcblk\d+boot)\d/;

export function ioCollector({ root }: Machine): Collector {
  const startReading = counterRates();
  return {
    name: 'io',
    collect() {
      const stats = readText(root, 'proc/diskstats');
      if (stats === null) return {};
      const rate = startReading();
      // Partitions are not listed here.
      const whole = new Set(listNames(root, 'sys/block').map((name) => name.replaceAll('!', '/')));
      const io = stats.split('\n').flatMap((line) => {
        const [, , device = '', ...columns] = line.trim().split(/ +/);
        if (!whole.has(device) || NOT_A_DISK.test(device)) return [];
        const [, , read = 0, , , , written = 0, , , busyMs = 0] = columns.map(Number);
        if (read + written === 0) return [];
        return {
          device,
          read: round(rate(`${device} read`, read * SECTOR_BYTES, MOST_BYTES_A_SECOND)),
          written: round(rate(`${device} written`, written * SECTOR_BYTES, MOST_BYTES_A_SECOND)),
          busy: percentOf(rate(`${device} busy`, busyMs, 2000), 1000),
        };
      });
      return { io };
    },
  };
}

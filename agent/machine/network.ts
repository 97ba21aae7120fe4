import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Collector, Machine } from '../collector';
import { listNames, readText } from './files';
import { counterRates, round } from './rates';

const MOST_BYTES_A_SECOND = 1e12;
const CONTAINER_UPLINK = /^(eth\d+|en\w+|venet\d+|host\d+|tap\d+)$/;

/** All traffic crosses one of these once, whatever bridges, bonds, VLANs and tunnels it also crosses. */
function uplinks(folder: string): string[] {
  const names = listNames(folder);
  // Azure puts a fast interface under a synthetic one, which counts the traffic of both.
  const physical = names.filter(
    (name) => existsSync(join(folder, name, 'device')) && !existsSync(join(folder, name, 'master/device')),
  );
  return physical.length > 0 ? physical : names.filter((name) => CONTAINER_UPLINK.test(name));
}

/** Read from /sys, since /proc/net shows a container its own interfaces even through the host's /proc. */
export function networkCollector({ root }: Machine): Collector {
  const folder = join(root, 'sys/class/net');
  const startReading = counterRates();
  return {
    name: 'network',
    collect() {
      const rate = startReading();
      const network = uplinks(folder).flatMap((name) => {
        const count = (counter: string) => Number(readText(folder, name, 'statistics', counter));
        const [received, sent] = [count('rx_bytes'), count('tx_bytes')];
        if (received + sent === 0) return [];
        // A name can pass to another interface; the index cannot.
        const key = `${name} ${readText(folder, name, 'ifindex')}`;
        return {
          name,
          received: round(rate(`${key} received`, received, MOST_BYTES_A_SECOND)),
          sent: round(rate(`${key} sent`, sent, MOST_BYTES_A_SECOND)),
          errors: round(rate(`${key} errors`, count('rx_errors') + count('tx_errors')), 3),
        };
      });
      return network.length > 0 ? { network } : {};
    },
  };
}

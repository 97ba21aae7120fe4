import type { Sql } from 'postgres';
import type { Backups } from '../live/backup';
import type { Fleet } from '../live/fleet';
import { DATABASE_SERVICE } from '../plan';
import { stockView } from '../shop/database';

export interface Fault {
  id: string;
  title: string;
  /** The service that is to blame. */
  culprit: string;
  does: string;
  look: string;
  /** The panel's page for that. */
  path: string;
  set(isOn: boolean): unknown;
}

export function defineFaults({ fleet, sql, backups }: { fleet: Fleet; sql: Sql; backups: Backups }): Fault[] {
  return [
    {
      id: 'bad-deploy',
      title: 'Bad deploy',
      culprit: 'checkout',
      does: 'Deploys a version of checkout that throws on every cart. Mending deploys a fix.',
      look: 'An incident just after the deploy, and the TypeError in traces and logs',
      path: '/services/checkout',
      set(isOn) {
        fleet.setDefect('checkout', 'bug', isOn);
        return fleet.deploy('checkout');
      },
    },
    {
      id: 'slow-query',
      title: 'Slow query',
      culprit: DATABASE_SERVICE,
      does: "Makes the catalog's queries take over two seconds inside PostgreSQL.",
      look: 'A new band in the heatmap; select it to see where the time goes',
      path: '/explore/traces',
      set: (isOn) => sql.unsafe(stockView(isOn ? 2.4 : 0)),
    },
    {
      id: 'cpu-hog',
      title: 'CPU hog',
      culprit: 'catalog',
      does: 'Keeps one core busy in catalog, which blocks its event loop.',
      look: "The catalog's CPU and event loop, and its callers' latency",
      path: '/services/catalog',
      set: (isOn) => fleet.setDefect('catalog', 'hog', isOn),
    },
    {
      id: 'memory-leak',
      title: 'Memory leak',
      culprit: 'storefront',
      does: 'Has storefront keep 8 MiB more each second, up to 256 MiB. Mending restarts it.',
      look: "The storefront's memory, and the warning of the rule that watches it",
      path: '/services/storefront',
      set(isOn) {
        fleet.setDefect('storefront', 'leak', isOn);
        return isOn || fleet.restart('storefront');
      },
    },
    {
      id: 'dead-dependency',
      title: 'Dead dependency',
      culprit: 'payments',
      does: 'Stops the payments process, so that no order goes through.',
      look: 'Failing edges on the map, and one incident for three services',
      path: '/map',
      set: (isOn) => (isOn ? fleet.halt('payments') : fleet.start('payments')),
    },
    {
      id: 'missed-backup',
      title: 'Missed backup',
      culprit: 'backup',
      does: 'Stops the cron job that saves the orders.',
      look: 'Its heartbeat going down, and the incident',
      path: '/services/backup',
      set: (isOn) => (isOn ? backups.pause() : backups.resume()),
    },
  ];
}

import { z } from 'zod';
import { hostAlerts, hostName } from '@/lib/hosts/fields';
import { namesOf, project, uniqueness } from './entries';
import type { TableReader } from './table-reader';

const isOff = (value: unknown) =>
  value === false || (typeof value === 'string' && /^\s*off\s*$/i.test(value));

/** TOML has no null. */
const orOff = (threshold: typeof hostAlerts.shape.cpu, description = 'Percent') =>
  z.preprocess((value) => (isOff(value) ? null : value), threshold).meta({ mayBeOff: true, description });

const { cpu, memory, swap, disk, temperature } = hostAlerts.shape;

export const hostTable = z.strictObject({
  name: hostName,
  project,
  alerts: hostAlerts
    .extend({
      cpu: orOff(cpu),
      memory: orOff(memory),
      swap: orOff(swap),
      disk: orOff(disk),
      temperature: orOff(temperature, '°C'),
    })
    .partial()
    .default({}),
});

export function readHosts(reader: TableReader, tables: unknown[]) {
  const once = uniqueness(reader);
  return tables.flatMap((table, index) => {
    const host = reader.read(hostTable, table, ['host', index]);
    const { project, name } = host ?? namesOf(table);
    once([project, name], ['host', index, 'name'], 'is used by another host');
    return host ?? [];
  });
}

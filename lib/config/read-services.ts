import { z } from 'zod';
import { pingToken } from '@/lib/checks/heartbeats/fields';
import { checkSchemas, type CheckInput } from '@/lib/checks/input';
import { line } from '@/lib/platform/fields';
import { whyNotDrawable } from '@/lib/promql/pins/check-query';
import { MOST_PINS, pinFields } from '@/lib/promql/pins/contracts';
import { serviceFields, serviceName } from '@/lib/services/contracts';
import { asList } from './define-table';
import { namesOf, project, uniqueness, withKeys } from './entries';
import { writtenValue, type TableReader } from './table-reader';

const readLater = z.unknown().optional();
const serviceTable = serviceFields.extend({
  name: serviceName,
  project,
  continued: z
    .boolean()
    .optional()
    .describe('Only adds checks and charts to a service that has another table'),
  check: readLater,
  chart: readLater,
});

const checkKeys = {
  id: line(100).optional().describe('Keeps the history when the check is renamed or moved'),
  pingToken: pingToken.optional().describe('For a heartbeat only: the token in its ping URL'),
};
const checkTable = withKeys<CheckInput, typeof checkKeys>(checkSchemas, checkKeys);

export const writtenService = serviceTable.extend({
  check: z
    .array(
      withKeys(checkSchemas, {
        ...checkKeys,
        service: serviceName.optional().describe('By default, the one that it stands under'),
      }),
    )
    .optional(),
  chart: z.array(pinFields).optional(),
});

/** `name` is unknown when the service's own table has a fault. */
interface Owner {
  name?: string;
  project: string;
  place: string;
}

export function readServices(reader: TableReader, serviceTables: unknown[]) {
  const once = uniqueness(reader);

  function readCheck(table: unknown, path: PropertyKey[], owner: Owner) {
    const check = reader.read(checkTable, table, path, { service: owner.name ?? 'unnamed' });
    const names = check ?? namesOf(table);
    once(['check', owner.place, names.name], [...path, 'name'], 'is used twice in this service');
    once(['id', owner.project, names.id], [...path, 'id'], 'is used by another check');
    once(['token', names.pingToken], [...path, 'ping_token'], 'is used by another heartbeat');
    if (!check) return [];
    const { id, pingToken, ...input } = check;
    if (owner.name && input.service !== owner.name)
      reader.fault([...path, 'service'], 'is decided by the [[service]] above');
    if (pingToken && input.kind !== 'heartbeat')
      reader.fault([...path, 'ping_token'], 'is only for heartbeats');
    return [{ fileId: id ?? null, pingToken, input }];
  }

  function readChart(table: unknown, path: PropertyKey[], owner: Owner) {
    const chart = reader.read(pinFields, table, path);
    const { title } = chart ?? namesOf(table);
    once(['chart', owner.place, title], [...path, 'title'], 'is used twice in this service');
    if (!chart) return [];
    const fault = whyNotDrawable(chart.query);
    if (fault) reader.fault([...path, 'query'], fault);
    return [chart];
  }

  const services = serviceTables.flatMap((table, index) => {
    const path = ['service', index];
    const service = reader.read(serviceTable, table, path);
    const { name, project } = service ?? namesOf(table);
    const isContinued = writtenValue(table, 'continued') === true;
    if (!isContinued) once(['service', project, name], [...path, 'name'], 'is used by another service');
    const place = service ? `${project}\n${service.name}` : String(index);
    const owner = { name: service?.name, project, place };
    const inner = (key: string) => asList(writtenValue(table, key));
    const charts = inner('chart').flatMap((each, at) => readChart(each, [...path, 'chart', at], owner));
    const checks = inner('check').flatMap((each, at) => readCheck(each, [...path, 'check', at], owner));
    if (inner('chart').length > MOST_PINS)
      reader.fault([...path, 'chart', MOST_PINS], `a service has at most ${MOST_PINS} charts`);
    if (!service) return [];
    const { check: _check, chart: _chart, continued: _continued, ...fields } = service;
    if (isContinued && Object.keys(serviceFields.shape).some((field) => field in fields))
      reader.fault(
        [...path, 'continued'],
        "allows only checks and charts; settings go in the service's own table",
      );
    if (fields.dependsOn?.includes(fields.name))
      reader.fault([...path, 'depends_on'], 'names the service itself');
    return [{ ...fields, charts, checks }];
  });

  const joined = new Map<string, (typeof services)[number]>();
  for (const service of services) {
    const key = `${service.project}\n${service.name}`;
    const { charts = [], checks = [], ...earlier } = joined.get(key) ?? {};
    joined.set(key, {
      ...earlier,
      ...service,
      charts: [...charts, ...service.charts],
      checks: [...checks, ...service.checks],
    });
  }
  return [...joined.values()];
}

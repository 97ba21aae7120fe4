import { z } from 'zod';
import { DEFAULT_PROJECT_ID, projectName } from '@/lib/access/contracts';
import { checkSchemas, type CheckInput } from '@/lib/checks/input';
import { reminders } from '@/lib/incidents/contracts';
import { channelSchemas, type ChannelInput } from '@/lib/notify/input';
import { byKind, line } from '@/lib/platform/fields';
import { retentionSchema, serverSchema } from '@/lib/platform/server-settings';
import { serviceFields, serviceName } from '@/lib/services/contracts';
import { comparableKey } from './keys';
import { isTable, type TableReader } from './table-reader';

const tables = z.array(z.unknown()).default([]);
const project = projectName.default(DEFAULT_PROJECT_ID);

const topLevel = z.strictObject({
  server: z.unknown().default({}),
  retention: z.unknown().default({}),
  reminders: z.unknown().optional(),
  service: tables,
  alert: tables,
});

const serviceTable = serviceFields.extend({ name: serviceName, project, check: tables });

/** The API's kinds, with the keys that only the file has. */
function withKeys<Input, Extra extends z.ZodRawShape>(schemas: Parameters<typeof byKind>[0], extra: Extra) {
  const extended = schemas.map((schema) => schema.safeExtend(extra as z.ZodRawShape));
  return byKind(extended as unknown as typeof schemas) as z.ZodType as z.ZodType<
    Input & z.output<z.ZodObject<Extra>>
  >;
}

const checkKeys = { id: line(100).optional() };
const checkTable = withKeys<CheckInput, typeof checkKeys>(checkSchemas, checkKeys);
const alertKeys = { project };
const alertTable = withKeys<ChannelInput, typeof alertKeys>(channelSchemas, alertKeys);

/** Reports the second use of a name. */
function uniqueness(reader: TableReader) {
  const seen = new Set<string>();
  return (identity: string[], path: PropertyKey[], message: string) => {
    const key = identity.join('\n');
    if (seen.has(key)) reader.fault(path, message);
    seen.add(key);
  };
}

function readServices(reader: TableReader, serviceTables: unknown[]) {
  const once = uniqueness(reader);

  function readCheck(table: unknown, path: PropertyKey[], owner: { name: string; project: string }) {
    const check = reader.read(checkTable, table, path, { service: owner.name });
    if (!check) return [];
    const { id, ...input } = check;
    if (input.service !== owner.name)
      reader.fault([...path, 'service'], 'is decided by the [[service]] above');
    once(
      ['check', owner.project, owner.name, input.name],
      [...path, 'name'],
      'is used twice in this service',
    );
    if (id) once(['id', owner.project, id], [...path, 'id'], 'is used by another check');
    return [{ fileId: id ?? null, input }];
  }

  return serviceTables.flatMap((table, index) => {
    const path = ['service', index];
    const service = reader.read(serviceTable, table, path);
    if (!service) return [];
    const { check, ...fields } = service;
    once(['service', fields.project, fields.name], [...path, 'name'], 'is used by another service');
    if (fields.dependsOn?.includes(fields.name))
      reader.fault([...path, 'depends_on'], 'names the service itself');
    return [
      { ...fields, checks: check.flatMap((each, at) => readCheck(each, [...path, 'check', at], fields)) },
    ];
  });
}

function readChannels(reader: TableReader, alertTables: unknown[]) {
  const once = uniqueness(reader);
  const countsByKind = new Map<string, number>();
  return alertTables.flatMap((table, index) => {
    const channel = reader.read(alertTable, table, ['alert', index], { name: 'unnamed' });
    if (!channel) return [];
    const { project, ...input } = channel;
    if (isTable(table) && !Object.keys(table).some((key) => comparableKey(key) === 'name')) {
      const count = (countsByKind.get(`${project}\n${input.kind}`) ?? 0) + 1;
      countsByKind.set(`${project}\n${input.kind}`, count);
      input.name = count === 1 ? input.kind : `${input.kind}-${count}`;
    }
    once([project, input.name], ['alert', index, 'name'], 'is used by another channel');
    return [{ project, input }];
  });
}

/** Everything the file says. It is whole only when the reader has no faults afterwards. */
export function readSections(reader: TableReader, document: unknown) {
  const sections = reader.read(topLevel, document, []) ?? topLevel.parse({});
  return {
    server: reader.read(serverSchema, sections.server, ['server']) ?? serverSchema.parse({}),
    retention: reader.read(retentionSchema, sections.retention, ['retention']) ?? retentionSchema.parse({}),
    reminders: sections.reminders
      ? reader.read(reminders.partial(), sections.reminders, ['reminders'])
      : null,
    services: readServices(reader, sections.service),
    channels: readChannels(reader, sections.alert),
  };
}

export type Config = ReturnType<typeof readSections>;

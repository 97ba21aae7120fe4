import { z } from 'zod';
import { siteFields } from '@/lib/analytics/sites/fields';
import { githubTable, vercelTable } from '@/lib/changes/fields';
import { pingToken } from '@/lib/checks/heartbeats/fields';
import { checkSchemas, type CheckInput } from '@/lib/checks/input';
import { HOLD_KINDS } from '@/lib/holds/input';
import { reminders } from '@/lib/incidents/contracts';
import { line } from '@/lib/platform/fields';
import { retentionSchema, serverSchema } from '@/lib/platform/server-settings';
import { metricsSchema } from '@/lib/series/limits';
import { whyNotDrawable } from '@/lib/promql/pins/check-query';
import { MOST_PINS, pinFields } from '@/lib/promql/pins/contracts';
import { serviceFields, serviceName } from '@/lib/services/contracts';
import { statusPageTable } from '@/lib/status-page/settings/fields';
import { watchdogTable } from '@/lib/watchdog/fields';
import { readChannels } from './alert-tables';
import { project, uniqueness, withKeys } from './entries';
import { readHoldTables } from './read-holds';
import { readHosts } from './read-hosts';
import { readRules } from './read-rules';
import type { TableReader } from './table-reader';

const tables = z.array(z.unknown()).default([]);

const topLevel = z.strictObject({
  server: z.unknown().default({}),
  retention: z.unknown().default({}),
  metrics: z.unknown().default({}),
  reminders: z.unknown().optional(),
  watchdog: z.unknown().default({}),
  statusPage: z.unknown().optional(),
  github: z.unknown().default({}),
  vercel: z.unknown().default({}),
  service: tables,
  host: tables,
  site: tables,
  alert: tables,
  rule: tables,
  silence: tables,
  maintenance: tables,
});

const serviceTable = serviceFields.extend({ name: serviceName, project, check: tables, chart: tables });

const checkKeys = { id: line(100).optional(), pingToken: pingToken.optional() };
const checkTable = withKeys<CheckInput, typeof checkKeys>(checkSchemas, checkKeys);

function readServices(reader: TableReader, serviceTables: unknown[]) {
  const once = uniqueness(reader);

  function readCheck(table: unknown, path: PropertyKey[], owner: { name: string; project: string }) {
    const check = reader.read(checkTable, table, path, { service: owner.name });
    if (!check) return [];
    const { id, pingToken, ...input } = check;
    if (input.service !== owner.name)
      reader.fault([...path, 'service'], 'is decided by the [[service]] above');
    once(
      ['check', owner.project, owner.name, input.name],
      [...path, 'name'],
      'is used twice in this service',
    );
    if (id) once(['id', owner.project, id], [...path, 'id'], 'is used by another check');
    if (pingToken) once(['token', pingToken], [...path, 'ping_token'], 'is used by another heartbeat');
    if (pingToken && input.kind !== 'heartbeat')
      reader.fault([...path, 'ping_token'], 'is only for heartbeats');
    return [{ fileId: id ?? null, pingToken, input }];
  }

  function readChart(table: unknown, path: PropertyKey[], owner: { name: string; project: string }) {
    const chart = reader.read(pinFields, table, path);
    if (!chart) return [];
    once(
      ['chart', owner.project, owner.name, chart.title],
      [...path, 'title'],
      'is used twice in this service',
    );
    const fault = whyNotDrawable(chart.query);
    if (fault) reader.fault([...path, 'query'], fault);
    return [chart];
  }

  return serviceTables.flatMap((table, index) => {
    const path = ['service', index];
    const service = reader.read(serviceTable, table, path);
    if (!service) return [];
    const { check, chart, ...fields } = service;
    once(['service', fields.project, fields.name], [...path, 'name'], 'is used by another service');
    if (fields.dependsOn?.includes(fields.name))
      reader.fault([...path, 'depends_on'], 'names the service itself');
    if (chart.length > MOST_PINS)
      reader.fault([...path, 'chart', MOST_PINS], `a service has at most ${MOST_PINS} charts`);
    return [
      {
        ...fields,
        charts: chart.flatMap((each, at) => readChart(each, [...path, 'chart', at], fields)),
        checks: check.flatMap((each, at) => readCheck(each, [...path, 'check', at], fields)),
      },
    ];
  });
}

const siteTable = siteFields.extend({ project });

function readSites(reader: TableReader, siteTables: unknown[]) {
  const once = uniqueness(reader);
  return siteTables.flatMap((table, index) => {
    const site = reader.read(siteTable, table, ['site', index]);
    if (site) once([site.domain], ['site', index, 'domain'], 'is used by another site');
    return site ?? [];
  });
}

/** Everything the file says. It is whole only when the reader has no faults afterwards. */
export function readSections(reader: TableReader, document: unknown) {
  const sections = reader.read(topLevel, document, []) ?? topLevel.parse({});
  return {
    server: reader.read(serverSchema, sections.server, ['server']) ?? serverSchema.parse({}),
    retention: reader.read(retentionSchema, sections.retention, ['retention']) ?? retentionSchema.parse({}),
    metrics: reader.read(metricsSchema, sections.metrics, ['metrics']) ?? metricsSchema.parse({}),
    reminders: sections.reminders
      ? reader.read(reminders.partial(), sections.reminders, ['reminders'])
      : null,
    watchdog: reader.read(watchdogTable, sections.watchdog, ['watchdog']) ?? {},
    statusPage: sections.statusPage
      ? reader.read(statusPageTable, sections.statusPage, ['status_page'])
      : null,
    github: reader.read(githubTable, sections.github, ['github']) ?? {},
    vercel: reader.read(vercelTable, sections.vercel, ['vercel']) ?? {},
    services: readServices(reader, sections.service),
    hosts: readHosts(reader, sections.host),
    sites: readSites(reader, sections.site),
    channels: readChannels(reader, sections.alert),
    rules: readRules(reader, sections.rule),
    holds: HOLD_KINDS.flatMap((kind) => readHoldTables(reader, kind, sections[kind])),
  };
}

export type Config = ReturnType<typeof readSections>;

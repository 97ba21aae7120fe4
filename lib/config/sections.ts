import { z } from 'zod';
import { githubTable, vercelTable } from '@/lib/changes/fields';
import { aiTable } from '@/lib/diagnosis/ai/fields';
import { serverSchema } from '@/lib/platform/server-settings';
import { metricsSchema } from '@/lib/series/limits';
import { statusPageTable } from '@/lib/status-page/settings/fields';
import { watchdogTable } from '@/lib/watchdog/fields';
import { databaseTable } from '@/lib/watchdog/size-limit';
import { readChannels, writtenAlert } from './alert-tables';
import { listTable, optionalTable, settingsTable } from './define-table';
import { authSection } from './read-auth';
import { holdTable, readHoldTables } from './read-holds';
import { hostTable, readHosts } from './read-hosts';
import { metricsSourceTable, readMetricsSourceTables } from './read-metrics-sources';
import { readReminderTables, remindersTable } from './read-reminders';
import { projectTable, readProjects } from './read-projects';
import { readRules, ruleTable } from './read-rules';
import { readServices, writtenService } from './read-services';
import { readSites, siteTable } from './read-sites';
import { retentionTable } from './retention';
import { writtenValue, type TableReader } from './table-reader';

/** Every table of kogut.toml, by the name that it has in `Config`. */
export const TABLES = {
  server: settingsTable({ key: 'server', description: 'Where kogut is reached', schema: serverSchema }),
  retention: settingsTable({
    key: 'retention',
    description: 'How long raw data is kept',
    schema: retentionTable,
  }),
  metrics: settingsTable({ key: 'metrics', description: 'Limits on metrics', schema: metricsSchema }),
  metricsSources: listTable(
    {
      key: 'metrics_source',
      oftenSingle: true,
      description: "A Prometheus-compatible server that is queried beside a project's own series",
      schema: metricsSourceTable,
    },
    readMetricsSourceTables,
  ),
  reminders: listTable(
    {
      key: 'reminders',
      oftenSingle: true,
      description: 'How often an unacknowledged incident is repeated',
      schema: remindersTable,
    },
    readReminderTables,
  ),
  watchdog: settingsTable({ key: 'watchdog', description: 'Who watches kogut', schema: watchdogTable }),
  database: settingsTable({ key: 'database', description: "kogut's own database", schema: databaseTable }),
  statusPage: optionalTable({
    key: 'status_page',
    description: 'The public status page',
    schema: statusPageTable,
  }),
  ai: optionalTable({ key: 'ai', description: 'A model that rewords diagnoses', schema: aiTable }),
  github: settingsTable({ key: 'github', description: 'Deploys from GitHub', schema: githubTable }),
  vercel: settingsTable({ key: 'vercel', description: 'Deploys from Vercel', schema: vercelTable }),
  auth: authSection,
  projects: listTable(
    { key: 'project', description: 'A project, or a view over others', schema: projectTable },
    readProjects,
  ),
  services: listTable(
    { key: 'service', description: 'A service, with its checks and charts', schema: writtenService },
    readServices,
  ),
  hosts: listTable({ key: 'host', description: 'A host and its thresholds', schema: hostTable }, readHosts),
  sites: listTable({ key: 'site', description: 'A site with analytics', schema: siteTable }, readSites),
  channels: listTable({ key: 'alert', description: 'Where alerts go', schema: writtenAlert }, readChannels),
  rules: listTable({ key: 'rule', description: 'An alert on a PromQL query', schema: ruleTable }, readRules),
  silences: listTable(
    { key: 'silence', description: 'A time without messages', schema: holdTable },
    (reader, tables) => readHoldTables(reader, 'silence', tables),
  ),
  maintenance: listTable(
    { key: 'maintenance', description: 'Planned work, left out of uptime', schema: holdTable },
    (reader, tables) => readHoldTables(reader, 'maintenance', tables),
  ),
};

type Sections = { [Name in keyof typeof TABLES]: ReturnType<(typeof TABLES)[Name]['read']> };

const topLevel = z.strictObject(
  Object.fromEntries(Object.values(TABLES).map(({ key }) => [key, z.unknown().optional()])),
);

/** Everything the file says. It is whole only when the reader has no faults afterwards. */
export function readSections(reader: TableReader, document: unknown) {
  reader.read(topLevel, document, []);
  const { silences, maintenance, ...sections } = Object.fromEntries(
    Object.entries(TABLES).map(([name, table]) => [
      name,
      table.read(reader, writtenValue(document, table.key)),
    ]),
  ) as Sections;
  return { ...sections, holds: [...silences, ...maintenance] };
}

export type Config = ReturnType<typeof readSections>;

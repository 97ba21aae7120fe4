import { configJsonSchema } from '@/lib/config/json-schema';
import { keyRows, tablesOf, type Schema } from './key-rows';

export const REFERENCE_PATH = 'docs/reference.md';

const INTRODUCTION = `# kogut.toml reference

<!-- Written by \`npm run docs:reference\` from the schemas in lib/config/sections.ts. Edit those, not this. -->

Every table and key of [kogut.toml](configuration.md). **Bold** keys are required. A duration is a text such as \`"30s"\` or
\`"1h30m"\`, and one value may stand for a list of one. The page that a section links to has its limits, its examples, and
the defaults that are not given here.`;

/** The page that explains each table. A nested table has a section of its own only if it is listed. */
const PAGES: Record<string, string> = {
  server: 'configuration.md#server',
  retention: 'configuration.md#retention',
  metrics: 'storage.md#limits-on-metrics',
  metrics_source: 'metrics-source.md',
  reminders: 'incidents.md#acknowledging-notes-and-reminders',
  watchdog: 'watchdog.md',
  database: 'failures.md#a-full-disk',
  status_page: 'status-page.md#settings',
  ai: 'ai.md',
  github: 'deploys.md#from-github',
  vercel: 'deploys.md#from-vercel',
  auth: 'access.md',
  'auth.oidc': 'single-sign-on.md',
  'auth.proxy': 'forward-auth.md',
  'auth.service_account': 'access.md',
  'auth.user': 'access.md',
  'auth.token': 'access.md',
  project: 'projects.md',
  service: 'configuration.md#services',
  'service.check': 'checks.md',
  'service.chart': 'explore.md#pinning-a-query',
  host: 'hosts.md#in-koguttoml',
  site: 'sites.md#in-koguttoml',
  alert: 'channels.md',
  rule: 'rules.md',
  silence: 'quiet.md#in-koguttoml',
  maintenance: 'quiet.md#in-koguttoml',
};

const keysOf = (table: Schema) => Object.entries(table.properties as Record<string, Schema>);
const markdownTable = (rows: string[]) => ['| Key | Takes | Notes |', '| - | - | - |', ...rows].join('\n');

/** What all kinds share, then each kind's own keys. */
function kindBlocks(path: string, kinds: Schema[]): string[] {
  const rows = kinds.map((kind) => keyRows(kind));
  const shared = rows[0]!.filter((row) => rows.every((own) => own.includes(row)));
  return [
    'Every kind takes:',
    markdownTable(shared),
    ...kinds.flatMap(({ properties }, index) => [
      `### ${path} of kind \`${String((properties!.kind as Schema).const)}\``,
      markdownTable(rows[index]!.filter((row) => !shared.includes(row))),
    ]),
  ];
}

function sectionBlocks(path: string, schema: Schema): string[] {
  const { tables, isList } = tablesOf(schema);
  const page = PAGES[path];
  const about = [
    schema.description && `${schema.description}.`,
    page && `See [${page.split('#')[0]}](${page}).`,
  ];
  const opening = [isList ? `## \`[[${path}]]\`` : `## \`[${path}]\``, about.filter(Boolean).join(' ')];
  if (tables.length > 1) return [...opening, ...kindBlocks(path, tables)];

  const table = tables[0]!;
  const hasSection = ([key]: [string, Schema]) => `${path}.${key}` in PAGES;
  const properties = Object.fromEntries(keysOf(table).filter((entry) => !hasSection(entry)));
  const nested = keysOf(table).filter(hasSection);
  return [
    ...opening,
    markdownTable(keyRows({ ...table, properties })),
    ...nested.flatMap(([key, inner]) => sectionBlocks(`${path}.${key}`, inner)),
  ];
}

export function renderReference(): string {
  const sections = keysOf(configJsonSchema()).flatMap(([key, schema]) => sectionBlocks(key, schema));
  return `${[INTRODUCTION, ...sections].join('\n\n')}\n`;
}

import { and, eq, isNull } from 'drizzle-orm';
import { DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import { projects } from '@/lib/access/schema';
import { sites } from '@/lib/analytics/sites/schema';
import { rules } from '@/lib/health/rules/schema';
import type { HoldKind } from '@/lib/holds/input';
import { columnsOf } from '@/lib/holds/rows';
import { holds } from '@/lib/holds/schema';
import { windowAt } from '@/lib/holds/windows';
import { hosts } from '@/lib/hosts/schema';
import { reminderTables } from '@/lib/incidents/reminders';
import { channels } from '@/lib/notify/schema';
import { inputOf } from '@/lib/notify/stored';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import type { Source } from '@/lib/platform/fields';
import { readMetricsSources } from '@/lib/promql/remote/stored';
import { services } from '@/lib/services/schema';
import type { ConfigDocument } from './document';
import { readPeople } from './read-people';
import { readServices } from './read-services';
import { readSettings } from './read-settings';
import { chosen, sortedBy, type Selection } from './selection';

interface Coverage {
  /** Null for the whole installation, with its settings. */
  projectIds: string[] | null;
  withPeople: boolean;
  /** Also what kogut.toml already defines. */
  withFile: boolean;
}

/** Names each row's project, and sorts by that and by `keyOf`. */
function placed<Row extends { projectId: string }>(
  selection: Selection,
  rows: Row[],
  keyOf: (row: Omit<Row, 'projectId'>) => string,
) {
  const named = rows.map(({ projectId, ...row }) => ({ ...row, project: selection.projects.get(projectId) }));
  return sortedBy(named, (row) => `${row.project}\n${keyOf(row)}`);
}

async function readHolds(tx: Database, selection: Selection, kind: HoldKind) {
  const rows = await tx
    .select()
    .from(holds)
    .where(and(chosen(holds, selection), eq(holds.kind, kind)));
  const ahead = rows
    .filter((row) => windowAt(row, now()))
    .map((row) => {
      const { overBy: _overBy, ...fields } = columnsOf(row);
      return { ...fields, projectId: row.projectId };
    });
  return placed(selection, ahead, (hold) => `${new Date(hold.starts).toISOString()} ${JSON.stringify(hold)}`);
}

async function readInProjects(tx: Database, selection: Selection): Promise<ConfigDocument> {
  const byName = ({ name }: { name: string }) => name;
  const hostRows = await tx
    .select({ projectId: hosts.projectId, name: hosts.name, alerts: hosts.alerts })
    .from(hosts)
    .where(chosen(hosts, selection));
  const siteRows = await tx
    .select({
      projectId: sites.projectId,
      domain: sites.domain,
      timezone: sites.timezone,
      service: services.name,
    })
    .from(sites)
    .leftJoin(services, and(eq(services.id, sites.serviceId), isNull(services.archivedAt)))
    .where(chosen(sites, selection));
  const { projectId, name, promql, forMs, severity, service, summary, everyMs, paused } = rules;
  const ruleRows = await tx
    .select({ projectId, name, promql, forMs, severity, service, summary, everyMs, paused })
    .from(rules)
    .where(chosen(rules, selection));
  const channelRows = await tx.select().from(channels).where(chosen(channels, selection));
  const sourceRows = (await readMetricsSources(tx, [...selection.projects.keys()])).flatMap(
    ({ source, ...row }) => (selection.sources.includes(source) ? [row] : []),
  );
  return {
    metricsSources: placed(selection, sourceRows, ({ url }) => url),
    services: await readServices(tx, selection),
    hosts: placed(selection, hostRows, byName),
    sites: placed(selection, siteRows, ({ domain }) => domain),
    rules: placed(selection, ruleRows, byName),
    channels: sortedBy(
      channelRows.map((row) => ({ ...inputOf(row), project: selection.projects.get(row.projectId) })),
      (channel) => `${channel.project}\n${channel.name}`,
    ),
    silences: await readHolds(tx, selection, 'silence'),
    maintenance: await readHolds(tx, selection, 'maintenance'),
  };
}

type ProjectRow = typeof projects.$inferSelect;

function projectTables(rows: ProjectRow[], { projects: names, sources }: Selection) {
  return rows.flatMap(({ id, name, fileId, members, source }) => {
    const isDefault = id === DEFAULT_PROJECT_ID;
    if (!sources.includes(source) || (isDefault && name === id)) return [];
    const memberNames = members?.flatMap((member) => names.get(member) ?? []);
    return [{ id: isDefault ? id : fileId, name, members: memberNames }];
  });
}

export async function readDocument(tx: Database, coverage: Coverage): Promise<ConfigDocument> {
  const { projectIds, withPeople, withFile } = coverage;
  const sources: Source[] = withFile ? ['panel', 'file'] : ['panel'];
  const active = await tx
    .select()
    .from(projects)
    .where(and(isNull(projects.archivedAt), isNull(projects.deletedAt)));
  const covered = sortedBy(active, ({ name }) => name).filter(({ id }) => projectIds?.includes(id) ?? true);
  const names = new Map(covered.map(({ id, name }) => [id, id === DEFAULT_PROJECT_ID ? id : name]));
  const selection = { projects: names, sources };
  const { everywhere, byProject } = await reminderTables(tx, withFile);
  const schedules = [...names].flatMap(([id, project]) =>
    byProject[id] ? { ...byProject[id], project } : [],
  );
  const inProjects = { ...(await readInProjects(tx, selection)), reminders: schedules };
  if (projectIds) return inProjects;
  return {
    ...inProjects,
    ...(await readSettings(tx, sources)),
    ...(withPeople && (await readPeople(tx, selection))),
    projects: projectTables(covered, selection),
    reminders: everywhere ? [everywhere, ...schedules] : schedules,
  };
}

import { and, isNull, ne } from 'drizzle-orm';
import { syncFileSignIn } from '@/lib/access/methods/settings';
import { syncFilePeople } from '@/lib/access/people/sync-file';
import { SITES_LOCK } from '@/lib/analytics/sites/save';
import { servicesWithPanelSites, syncFileSites } from '@/lib/analytics/sites/sync-file';
import { syncFileHooks } from '@/lib/changes/hooks/settings';
import { releaseHostChecks } from '@/lib/checks/hosted/release';
import { checks } from '@/lib/checks/schema';
import { syncFileChecks } from '@/lib/checks/sync-file';
import { syncFileModel } from '@/lib/diagnosis/ai/settings';
import { RULES_LOCK } from '@/lib/health/rules/define';
import { servicesWithPanelRules, syncFileRules } from '@/lib/health/rules/sync-file';
import { syncFileHolds } from '@/lib/holds/sync-file';
import { hostNames } from '@/lib/hosts/find';
import { syncFileHosts } from '@/lib/hosts/sync-file';
import { syncFileReminders } from '@/lib/incidents/reminders';
import { syncFileChannels } from '@/lib/notify/sync-file';
import { lock, type Database } from '@/lib/platform/database/client';
import { serverSetting } from '@/lib/platform/server-settings';
import { metricsSetting } from '@/lib/series/limits';
import { syncFileProjects } from '@/lib/projects/sync-file';
import { servicesWithPanelPins, syncFilePins } from '@/lib/promql/pins/sync-file';
import { syncFileMetricsSources } from '@/lib/promql/remote/stored';
import { defineFileServices, releaseFileServices } from '@/lib/services/sync-file';
import { syncFileStatusPage } from '@/lib/status-page/settings/save';
import { databaseSetting } from '@/lib/watchdog/size-limit';
import { syncFileWatchdogs } from '@/lib/watchdog/sync-file';
import { syncFileRetention } from './retention';
import type { Config } from './sections';

async function servicesWithOtherChecks(tx: Database): Promise<string[]> {
  const rows = await tx
    .selectDistinct({ serviceId: checks.serviceId })
    .from(checks)
    .where(and(ne(checks.source, 'file'), isNull(checks.archivedAt)));
  return rows.map(({ serviceId }) => serviceId);
}

/** Makes what the file owns in the database exactly what it says. What left it is archived, never deleted. */
export async function applyConfig(tx: Database, config: Config, folder = '.'): Promise<void> {
  // Before any service is locked, as when a site is added in the panel.
  await lock(tx, SITES_LOCK);
  await lock(tx, RULES_LOCK);
  const projectNames = new Set(
    [
      ...config.services,
      ...config.hosts,
      ...config.sites,
      ...config.channels,
      ...config.holds,
      ...config.rules,
      ...config.metricsSources,
      ...config.reminders.flatMap(({ project }) => (project ? { project } : [])),
    ].map(({ project }) => project),
  );
  const { projectIds, finish: finishProjects } = await syncFileProjects(tx, config.projects, projectNames);
  const inProject = <Entry extends { project: string }>(entry: Entry) => ({
    ...entry,
    projectId: projectIds.get(entry.project)!,
  });
  const services = config.services.map(inProject);

  await serverSetting.write(tx, config.server);
  await syncFileRetention(tx, config.retention);
  await metricsSetting.write(tx, config.metrics);
  await syncFileMetricsSources(tx, config.metricsSources.map(inProject));
  await syncFileSignIn(tx, config.auth.signIn);
  await syncFilePeople(tx, config.auth.people);
  await syncFileReminders(
    tx,
    config.reminders.map(({ project, ...schedule }) =>
      project ? inProject({ ...schedule, project }) : schedule,
    ),
  );
  await databaseSetting.write(tx, config.database);
  await syncFileWatchdogs(tx, config.watchdog);
  await syncFileModel(tx, config.ai ?? null);
  await syncFileHooks(tx, config.github, config.vercel);
  await syncFileChannels(tx, config.channels.map(inProject));
  await syncFileStatusPage(tx, config.statusPage ?? null, folder);
  for (const left of await syncFileHosts(tx, config.hosts.map(inProject))) {
    await releaseHostChecks(tx, left, 'archived');
  }
  const mentioned = await defineFileServices(
    tx,
    services.map(({ checks: _checks, charts: _charts, ...service }) => service),
  );
  await syncFileChecks(
    tx,
    services.flatMap(({ projectId, checks }) => checks.map((check) => ({ ...check, projectId }))),
  );
  await syncFilePins(tx, services);
  const ofSites = await syncFileSites(tx, config.sites.map(inProject));
  const ofRules = await syncFileRules(tx, config.rules.map(inProject));
  const used = [
    ...(await servicesWithPanelRules(tx)),
    ...(await servicesWithOtherChecks(tx)),
    ...(await servicesWithPanelSites(tx)),
    ...(await servicesWithPanelPins(tx)),
  ];
  await releaseFileServices(tx, [...mentioned, ...ofSites, ...ofRules], used);
  await syncFileHolds(tx, config.holds.map(inProject), hostNames);
  // Last, since a project stays while anything is in it.
  await finishProjects();
}

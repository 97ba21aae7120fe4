import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { announceServices } from './announce';
import type { ServiceFields } from './contracts';
import { declareDependencies } from './edges';
import { ensureServices } from './ensure';

export interface FileService extends ServiceFields {
  projectId: string;
  name: string;
}

async function defineInProject(tx: Database, projectId: string, wanted: FileService[]): Promise<string[]> {
  const names = wanted.flatMap(({ name, dependsOn = [] }) => [name, ...dependsOn]);
  const ids = await ensureServices(tx, projectId, names, 'file');
  const defined = wanted.map((service) => ({ ...service, id: ids.get(service.name)! }));
  await tx.$client`
    update services
    set source = 'file', public = coalesce(wanted.public, false), hosts = coalesce(wanted.hosts, '{}'),
        public_name = wanted."publicName", "group" = wanted."group", repo = wanted.repo, slo = wanted.slo,
        deploy_watch_ms = wanted."deployWatchMs"
    from jsonb_to_recordset(${JSON.stringify(defined)}::jsonb)
      as wanted (id text, public boolean, "publicName" text, "group" text, hosts text[], repo text, slo jsonb,
                 "deployWatchMs" integer)
    where services.id = wanted.id`;
  const declared = defined.map(({ id, dependsOn = [] }) => ({
    projectId,
    serviceId: id,
    dependencyIds: dependsOn.map((name) => ids.get(name)!),
  }));
  await declareDependencies(tx, 'file', declared);
  return [...ids.values()];
}

/** Gives the file's services its settings. Returns the ids of all that it defines or depends on. */
export async function defineFileServices(tx: Database, wanted: FileService[]): Promise<string[]> {
  // A service that is now only named as a dependency must not keep what the file used to say of it.
  await tx.$client`
    update services set public = false, public_name = null, "group" = null, hosts = '{}', repo = null, slo = null,
                        deploy_watch_ms = null
    where source = 'file' and (public or hosts <> '{}' or num_nonnulls(public_name, "group", repo, slo, deploy_watch_ms) > 0)`;
  await announceServices(tx, null);
  await tx.$client`delete from service_edges where source = 'file'`;
  let mentioned: string[] = [];
  for (const projectId of new Set(wanted.map((service) => service.projectId))) {
    const own = wanted.filter((service) => service.projectId === projectId);
    mentioned = mentioned.concat(await defineInProject(tx, projectId, own));
  }
  return mentioned;
}

/** Archives the services that left the file, unless telemetry or something in the panel still uses them. */
export async function releaseFileServices(tx: Database, mentionedIds: string[], usedIds: string[]) {
  await tx.$client`
    with departed as (
      select id, id in (select unnest(${usedIds}::text[]) union select dependency_id from service_edges) as used,
             last_seen_at is not null as heard
      from services
      where source = 'file' and archived_at is null and id not in (select unnest(${mentionedIds}::text[]))
    )
    update services
    set source = case when heard then 'telemetry' when used then 'panel' else source end,
        archived_at = case when used or heard then null else ${now()}::bigint end
    from departed where services.id = departed.id`;
}

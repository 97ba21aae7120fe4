import { serviceStats } from '@/lib/checks/runs/stats';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { isWorkerRunning } from '@/lib/platform/workers/presence';
import { readBulletins, type Bulletin } from '../bulletins/read';
import { readPublicServices } from '../public-state';
import { readLogo, type Logo } from '../settings/logo';
import {
  findMailChannel,
  readPageSettings,
  statusPageUrl,
  titleOf,
  type PageSettings,
} from '../settings/stored';
import type { PublicStatus, ShownIncident } from './contracts';
import { datesFrom, DAYS, daysOf, firstDayAt, roundUptime } from './days';
import { readPublicMaintenance } from './maintenance';
import { withVerdict } from './verdict';

export interface Snapshot {
  status: PublicStatus;
  brand: Pick<PageSettings, 'title' | 'siteUrl' | 'logoHash'>;
  logo: Logo | null;
  takesSubscribers: boolean;
}

function shownIncident(bulletin: Bulletin, pageUrl: string): ShownIncident {
  const { id, title, impact, status, startedAt, resolvedAt } = bulletin;
  return {
    id,
    url: new URL(`/status/incidents/${id}`, pageUrl).href,
    title,
    impact,
    status,
    startedAt,
    resolvedAt,
    services: bulletin.services.map(({ name }) => name),
    updates: bulletin.updates.map(({ status, text, at, editedAt }) => ({ status, text, at, editedAt })),
  };
}

async function readServices(at: number) {
  const services = await readPublicServices(db());
  const ids = services.map(({ id }) => id);
  const [stats, maintenance] = await Promise.all([
    serviceStats(ids, { from: firstDayAt(at), to: at + 1 }, DAYS),
    readPublicMaintenance(services, at),
  ]);
  return { services, stats, maintenance };
}

async function readFrame(previous?: Snapshot) {
  const settings = await readPageSettings(db());
  const { title, siteUrl, logoHash } = settings;
  const hasSameLogo = previous?.brand.logoHash === logoHash;
  return {
    brand: { title, siteUrl, logoHash },
    logo: hasSameLogo ? previous.logo : await readLogo(db(), settings.source),
    takesSubscribers: (await findMailChannel(db(), settings.emailChannel)) !== null,
    url: await statusPageUrl(settings),
  };
}

/** Copies field by field, so that nothing private comes along with a row. */
export async function takeSnapshot(previous?: Snapshot): Promise<Snapshot> {
  const at = now();
  const [{ services, stats, maintenance }, bulletins, { url, ...frame }, monitoring] = await Promise.all([
    readServices(at),
    readBulletins(db(), firstDayAt(at)),
    readFrame(previous),
    isWorkerRunning(),
  ]);
  const page = { bulletins, dates: datesFrom(firstDayAt(at)), at };
  const status = withVerdict({
    title: titleOf(frame.brand),
    url,
    updatedAt: at,
    stale: false,
    monitoring,
    services: services.map((service) => {
      const { id, name, slug, group, state } = service;
      const own = stats.get(id)!;
      return {
        name,
        slug,
        group,
        state,
        uptime: roundUptime(own.total.uptime),
        days: daysOf(service, own, page),
      };
    }),
    incidents: bulletins.map((bulletin) => shownIncident(bulletin, url)),
    maintenance,
  });
  return { ...frame, status };
}

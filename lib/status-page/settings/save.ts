import { resolve } from 'node:path';
import { lock, type Database } from '@/lib/platform/database/client';
import { invalid, ownedByFile } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { listenUrlSetting, serverSetting } from '@/lib/platform/server-settings';
import { hostNameOf, originOfDomain, type PageFields, type StatusPageTable } from './fields';
import { logoInDataUrl, logoInFile, storeLogo } from './logo';
import { findMailChannel, logoPath, pageSetting, storedPage } from './stored';

/** The status domain hides the panel, so it must not be an address of the panel. */
async function assertApartFromPanel(tx: Database, domain?: string | null, usedHost?: string | null) {
  if (!domain) return;
  const { url } = await serverSetting.readFresh(tx);
  const urls = [url, process.env.KOGUT_PUBLIC_URL, await listenUrlSetting.readFresh(tx)];
  const hosts = [usedHost, ...urls.map((each) => each && new URL(each).host)];
  const name = new URL(originOfDomain(domain)).hostname;
  if (hosts.some((host) => host && hostNameOf(host) === name))
    throw invalid(
      'domain',
      "must differ from the panel's own host, since only the status page answers there",
    );
}

async function readLocked(tx: Database) {
  await lock(tx, 'status page settings');
  return pageSetting.readFresh(tx);
}

export async function savePageSettings(
  tx: Database,
  { logo, ...fields }: PageFields & { logo?: string | null },
  usedHost: string | null,
): Promise<void> {
  const { file, panel } = await readLocked(tx);
  if (file) throw ownedByFile('status page');
  await assertApartFromPanel(tx, fields.domain, usedHost);
  const isNewChannel = fields.emailChannel && fields.emailChannel !== panel.emailChannel;
  if (isNewChannel && !(await findMailChannel(tx, fields.emailChannel!)))
    throw invalid('emailChannel', 'is not the name of an email channel');
  const keepsLogo = logo === undefined || logo === logoPath(panel);
  const logoHash = keepsLogo
    ? panel.logoHash
    : await storeLogo(tx, 'panel', logo ? logoInDataUrl(logo) : null);
  await pageSetting.write(tx, { file, panel: storedPage.parse({ ...fields, logoHash }) });
  await invalidate(tx, null, ['settings']);
}

const logoOfTable = async (logo: string, folder: string) =>
  logo.startsWith('data:') ? logoInDataUrl(logo) : logoInFile(resolve(folder, logo));

/** `folder` is the file's own. The channel may be one that the panel defines later. */
export async function syncFileStatusPage(tx: Database, table: StatusPageTable | null, folder: string) {
  const { panel } = await readLocked(tx);
  await assertApartFromPanel(tx, (table ?? panel).domain);
  const logoHash = await storeLogo(tx, 'file', table?.logo ? await logoOfTable(table.logo, folder) : null);
  await pageSetting.write(tx, { file: table && storedPage.parse({ ...table, logoHash }), panel });
}

import { db, transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { getStatusPage, setStatusPage, type StatusPageSettings } from './contracts';
import { savePageSettings } from './save';
import { findMailChannel, logoPath, readPageSettings, statusPageUrl } from './stored';

async function describeSettings(): Promise<StatusPageSettings> {
  const settings = await readPageSettings(db());
  return {
    ...settings,
    logo: logoPath(settings),
    url: await statusPageUrl(settings),
    sendsMail: (await findMailChannel(db(), settings.emailChannel)) !== null,
    managed: settings.source === 'file',
  };
}

export const pageSettingsOperations: Operation[] = [
  implement(getStatusPage, describeSettings),
  implement(setStatusPage, async ({ body }, { request }) => {
    await transaction((tx) => savePageSettings(tx, body, request.headers.get('host')));
    return describeSettings();
  }),
];

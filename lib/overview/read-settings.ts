import { basename } from 'node:path';
import { listServiceAccounts } from '@/lib/access/service-accounts/list';
import { listTokens } from '@/lib/access/tokens';
import { listUsers } from '@/lib/access/users';
import { configFileSetting } from '@/lib/config/status';
import { currentHolds } from '@/lib/holds/list';
import { hostNames } from '@/lib/hosts/find';
import { readReminders } from '@/lib/incidents/reminders';
import { listChannels } from '@/lib/notify/list';
import { db } from '@/lib/platform/database/client';
import { may } from '@/lib/platform/operations/caller';
import type { Output } from '@/lib/platform/operations/contract';
import type { Context } from '@/lib/platform/operations/operation';
import { configuredUrl, retentionSetting, serverSetting } from '@/lib/platform/server-settings';
import { VERSION } from '@/lib/platform/version';
import type { getSettings } from './contracts';

export async function readSettings({
  caller,
  projectId,
  projectIds,
  whyReadOnly,
}: Context): Promise<Output<typeof getSettings>> {
  const isAdmin = may(caller, 'admin');
  const managesPeople = isAdmin && caller.projectIds === null;
  const [
    url,
    { trustedProxies },
    retention,
    configPath,
    channels,
    reminders,
    holds,
    users,
    serviceAccounts,
    tokens,
  ] = await Promise.all([
    configuredUrl(),
    serverSetting.read(),
    retentionSetting.read(),
    configFileSetting.read(),
    listChannels(projectIds, { withSettings: may(caller, 'write') && !whyReadOnly }),
    projectIds.includes(projectId) ? readReminders(projectId) : null,
    currentHolds(projectIds, hostNames),
    managesPeople ? listUsers() : null,
    managesPeople ? listServiceAccounts(db()) : null,
    isAdmin ? listTokens(caller) : null,
  ]);
  return {
    version: VERSION,
    server: { url, trustedProxies },
    retention,
    configFile: configPath && basename(configPath),
    channels,
    reminders,
    holds,
    users,
    serviceAccounts,
    tokens,
  };
}

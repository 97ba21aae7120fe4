import { basename } from 'node:path';
import { listTokens } from '@/lib/access/tokens';
import { listUsers } from '@/lib/access/users';
import { configFileSetting } from '@/lib/config/status';
import { currentHolds } from '@/lib/holds/list';
import { hostNames } from '@/lib/hosts/find';
import { readReminders } from '@/lib/incidents/reminders';
import { listChannels } from '@/lib/notify/list';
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
}: Context): Promise<Output<typeof getSettings>> {
  const isAdmin = may(caller, 'admin');
  const [url, { trustedProxies }, retention, configPath, channels, reminders, holds, users, tokens] =
    await Promise.all([
      configuredUrl(),
      serverSetting.read(),
      retentionSetting.read(),
      configFileSetting.read(),
      listChannels(projectIds, { withSettings: may(caller, 'write') }),
      readReminders(projectId),
      currentHolds(projectIds, hostNames),
      isAdmin ? listUsers() : null,
      isAdmin ? listTokens() : null,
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
    tokens,
  };
}

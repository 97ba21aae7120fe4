import type { z } from 'zod';
import type { ServiceAccountTable, TokenTable, UserTable } from '@/lib/access/people/fields';
import type { SiteFields } from '@/lib/analytics/sites/fields';
import type { githubTable, vercelTable } from '@/lib/changes/fields';
import type { CheckInput } from '@/lib/checks/input';
import type { RuleFields } from '@/lib/health/rules/fields';
import type { HoldInput } from '@/lib/holds/input';
import type { HostAlerts } from '@/lib/hosts/fields';
import type { Reminders } from '@/lib/incidents/contracts';
import type { ChannelInput } from '@/lib/notify/input';
import type { PinFields } from '@/lib/promql/pins/contracts';
import type { MetricsSourceFields } from '@/lib/promql/remote/contracts';
import type { ServiceFields } from '@/lib/services/contracts';
import type { StatusPageTable } from '@/lib/status-page/settings/fields';
import type { WatchdogTable } from '@/lib/watchdog/fields';

type InProject<Fields> = Fields & { project?: string };

/** An empty `pingToken` stands for one whose value is not known. */
export type DocumentCheck = CheckInput & { id?: string; pingToken?: string };

export interface DocumentService extends InProject<ServiceFields> {
  name: string;
  /** Only adds checks and charts to a service that the file already has. */
  continued?: boolean;
  checks?: DocumentCheck[];
  charts?: PinFields[];
}

/** What a kogut.toml says, in the API's shapes and with its secrets in the clear. Lists keep their order. */
export interface ConfigDocument {
  projects?: { id?: string | null; name: string; members?: string[] }[];
  users?: UserTable[];
  serviceAccounts?: ServiceAccountTable[];
  tokens?: TokenTable[];
  statusPage?: StatusPageTable;
  watchdog?: WatchdogTable;
  github?: z.output<typeof githubTable>;
  vercel?: z.output<typeof vercelTable>;
  reminders?: InProject<Partial<Reminders>>[];
  metricsSources?: InProject<MetricsSourceFields>[];
  services?: DocumentService[];
  hosts?: InProject<{ name: string; alerts?: Partial<HostAlerts> }>[];
  sites?: InProject<SiteFields>[];
  channels?: InProject<ChannelInput>[];
  rules?: InProject<RuleFields>[];
  silences?: InProject<HoldInput>[];
  maintenance?: InProject<HoldInput>[];
}

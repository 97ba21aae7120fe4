import type { ComponentType } from 'react';
import { ReferenceScreen } from '@/components/api-reference/reference-screen';
import { HoldsScreen } from '@/components/holds/holds-screen';
import { WatchdogScreen } from '@/components/watchdog/watchdog-screen';
import { listProjects } from '@/lib/access/contracts';
import { listGrants } from '@/lib/access/oauth/contracts';
import { listSessions } from '@/lib/access/people/contracts';
import { getConfigStatus } from '@/lib/config/contracts';
import { listHolds } from '@/lib/holds/contracts';
import { getAi } from '@/lib/diagnosis/ai/contracts';
import { getSettings } from '@/lib/overview/contracts';
import { getMetricsSource } from '@/lib/promql/remote/contracts';
import { getWarnings, getWatchdog } from '@/lib/watchdog/contracts';
import { AccountScreen } from './account-screen';
import { AgentsScreen } from './agents/agents-screen';
import { AuditScreen } from './audit-screen';
import { ChannelsScreen } from './channels-screen';
import { ConfigurationScreen } from './configuration-screen';
import { MetricsSourceScreen } from './metrics-source-screen';
import { PeopleScreen } from './people-screen';
import { ProjectsScreen } from './projects-screen';
import { RemindersScreen } from './reminders-screen';
import { ServerScreen } from './server-screen';
import { SignInScreen } from './sign-in-screen';
import { TokensScreen } from './tokens-screen';

export interface Section {
  /** The page is `/settings/<slug>`; the first is also `/settings`. */
  slug: string;
  title: string;
  adminOnly?: boolean;
  /** Hidden from someone who is limited to some projects. */
  instanceWide?: boolean;
  /** What the screen reads, for the server to fetch first. */
  reads: (
    | typeof getSettings
    | typeof listHolds
    | typeof listProjects
    | typeof listSessions
    | typeof listGrants
    | typeof getConfigStatus
    | typeof getAi
    | typeof getMetricsSource
    | typeof getWatchdog
    | typeof getWarnings
  )[];
  Screen: ComponentType;
}

export const SECTIONS: Section[] = [
  { slug: 'channels', title: 'Channels', reads: [getSettings], Screen: ChannelsScreen },
  { slug: 'quiet', title: 'Quiet', reads: [listHolds], Screen: HoldsScreen },
  { slug: 'reminders', title: 'Reminders', reads: [getSettings], Screen: RemindersScreen },
  { slug: 'metrics', title: 'Metrics source', reads: [getMetricsSource], Screen: MetricsSourceScreen },
  { slug: 'watchdog', title: 'Watchdog', reads: [getWatchdog, getWarnings], Screen: WatchdogScreen },
  {
    slug: 'people',
    title: 'People',
    adminOnly: true,
    instanceWide: true,
    reads: [getSettings, listProjects],
    Screen: PeopleScreen,
  },
  {
    slug: 'tokens',
    title: 'API tokens',
    adminOnly: true,
    reads: [getSettings, listProjects],
    Screen: TokensScreen,
  },
  { slug: 'agents', title: 'AI agents', reads: [getSettings, listGrants], Screen: AgentsScreen },
  { slug: 'api', title: 'API reference', reads: [], Screen: ReferenceScreen },
  { slug: 'projects', title: 'Projects', reads: [listProjects], Screen: ProjectsScreen },
  { slug: 'sign-in', title: 'Sign-in', adminOnly: true, instanceWide: true, reads: [], Screen: SignInScreen },
  { slug: 'configuration', title: 'Configuration', reads: [], Screen: ConfigurationScreen },
  { slug: 'audit', title: 'Audit log', adminOnly: true, reads: [listProjects], Screen: AuditScreen },
  { slug: 'server', title: 'Server', reads: [getSettings, getConfigStatus, getAi], Screen: ServerScreen },
  { slug: 'account', title: 'Your account', reads: [listSessions, listGrants], Screen: AccountScreen },
];

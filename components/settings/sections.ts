import type { ComponentType } from 'react';
import { ReferenceScreen } from '@/components/api-reference/reference-screen';
import { HoldsScreen } from '@/components/holds/holds-screen';
import { WatchdogScreen } from '@/components/watchdog/watchdog-screen';
import { listProjects } from '@/lib/access/contracts';
import { getConfigStatus } from '@/lib/config/contracts';
import { listHolds } from '@/lib/holds/contracts';
import { getSettings } from '@/lib/overview/contracts';
import { getWarnings, getWatchdog } from '@/lib/watchdog/contracts';
import { ChannelsScreen } from './channels-screen';
import { PeopleScreen } from './people-screen';
import { ProjectsScreen } from './projects-screen';
import { RemindersScreen } from './reminders-screen';
import { ServerScreen } from './server-screen';
import { TokensScreen } from './tokens-screen';

export interface Section {
  /** The page is `/settings/<slug>`; the first is also `/settings`. */
  slug: string;
  title: string;
  adminOnly?: boolean;
  /** What the screen reads, for the server to fetch first. */
  reads: (
    | typeof getSettings
    | typeof listHolds
    | typeof listProjects
    | typeof getConfigStatus
    | typeof getWatchdog
    | typeof getWarnings
  )[];
  Screen: ComponentType;
}

export const SECTIONS: Section[] = [
  { slug: 'channels', title: 'Channels', reads: [getSettings], Screen: ChannelsScreen },
  { slug: 'quiet', title: 'Quiet', reads: [listHolds], Screen: HoldsScreen },
  { slug: 'reminders', title: 'Reminders', reads: [getSettings], Screen: RemindersScreen },
  { slug: 'watchdog', title: 'Watchdog', reads: [getWatchdog, getWarnings], Screen: WatchdogScreen },
  { slug: 'people', title: 'People', adminOnly: true, reads: [getSettings], Screen: PeopleScreen },
  {
    slug: 'tokens',
    title: 'API tokens',
    adminOnly: true,
    reads: [getSettings, listProjects],
    Screen: TokensScreen,
  },
  { slug: 'api', title: 'API reference', reads: [], Screen: ReferenceScreen },
  { slug: 'projects', title: 'Projects', reads: [listProjects], Screen: ProjectsScreen },
  { slug: 'server', title: 'Server', reads: [getSettings, getConfigStatus], Screen: ServerScreen },
];

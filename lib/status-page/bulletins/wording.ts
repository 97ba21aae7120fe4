import type { Impact, Stage } from './fields';

export const STAGE_WORDS: Record<Stage, string> = {
  investigating: 'Investigating',
  identified: 'Identified',
  monitoring: 'Monitoring',
  resolved: 'Resolved',
};

const MOST_NAMED = 3;
const list = new Intl.ListFormat('en-GB');

export function generatedTitle(impact: Impact, publicNames: string[]): string {
  const named =
    publicNames.length > MOST_NAMED
      ? [...publicNames.slice(0, MOST_NAMED - 1), `${publicNames.length - MOST_NAMED + 1} other services`]
      : publicNames;
  return `${impact === 'outage' ? 'Outage' : 'Degraded performance'} affecting ${list.format(named)}`;
}

/** They name no service, so nothing is left of one that is made private. */
export const AUTOMATIC_TEXTS = {
  outage: 'Our monitoring has detected an outage.',
  degraded: 'Our monitoring has detected degraded performance.',
  worse: 'The problem has become an outage.',
  relapsed: 'The problem has returned.',
  recovering: 'Our monitoring no longer detects the problem. We are watching that it stays that way.',
  resolved: 'Our monitoring no longer detects the problem. This incident is resolved.',
};

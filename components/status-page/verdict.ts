import type { BulletinView, PublishedService } from '@/lib/status-page/bulletins/contracts';
import { PUBLIC_STATES, type PublicState } from '@/lib/status-page/bulletins/fields';

const VERDICTS: Record<PublicState, string> = {
  operational: 'Your public services show as operational',
  unknown: 'The status page lacks data for a service',
  maintenance: 'The status page shows maintenance',
  degraded: 'The status page shows degraded performance',
  outage: 'The status page shows an outage',
};

export function verdictOf(services: PublishedService[], incidents: BulletinView[]): string {
  const open = incidents.filter(({ resolvedAt }) => resolvedAt === null);
  const general = open.filter((incident) => incident.services.length === 0).map(({ impact }) => impact);
  const states = [...services.map(({ state }) => state), ...general];
  const worst = PUBLIC_STATES.findLast((state) => states.includes(state));
  if (worst === 'operational' && open.length > 0) return 'The status page still shows an open incident';
  return worst ? VERDICTS[worst] : 'No service of this project is public yet';
}

import { whenBlind } from '../public-state';
import { PUBLIC_STATES, type PublicState } from '../bulletins/fields';
import type { PublicStatus } from './contracts';

export const isTrouble = (state: PublicState) => state === 'degraded' || state === 'outage';

export const worstOf = (states: PublicState[]): PublicState =>
  PUBLIC_STATES.findLast((state) => states.includes(state)) ?? 'unknown';

type Facts = Omit<PublicStatus, 'state' | 'verdict'>;

function subjectOf(services: Facts['services']): string {
  const names = services.map(({ name }) => name);
  if (names.length === 1) return `${names[0]} is`;
  return `${names.length === 2 ? names.join(' and ') : `${names.length} services`} are`;
}

function judge({ services, incidents, stale, monitoring }: Facts): [PublicState, string] {
  const open = incidents.filter(({ resolvedAt }) => resolvedAt === null);
  const troubled = services.filter(({ state }) => isTrouble(state));
  const inState = (wanted: PublicState) => services.filter(({ state }) => state === wanted);
  if (troubled.length > 0) {
    const general = open.filter((incident) => incident.services.length === 0).map(({ impact }) => impact);
    const state = worstOf([...troubled.map((service) => service.state), ...general]);
    return [state, `${subjectOf(troubled)} having problems`];
  }
  const unmeasured = open.filter((incident) => incident.services.length === 0);
  if (unmeasured.length > 0)
    return [worstOf(unmeasured.map(({ impact }) => impact)), 'We are having problems'];
  if (stale || !monitoring) return ['unknown', 'The current status is unknown'];
  if (inState('maintenance').length > 0)
    return ['maintenance', `${subjectOf(inState('maintenance'))} under maintenance`];
  if (open.length > 0) return ['degraded', 'We are watching a recovery'];
  if (services.length === 0) return ['unknown', 'No services are listed yet'];
  if (inState('operational').length === 0) return ['unknown', 'The current status is unknown'];
  return ['operational', inState('unknown').length > 0 ? 'No known problems' : 'All systems operational'];
}

export function withVerdict(facts: Facts): PublicStatus {
  const isBlind = facts.stale || !facts.monitoring;
  const services = isBlind ? facts.services.map(whenBlind) : facts.services;
  const [state, verdict] = judge({ ...facts, services });
  return { ...facts, services, state, verdict };
}

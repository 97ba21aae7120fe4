import type { IncidentRow } from '@/lib/incidents/contracts';
import { MINUTE } from '@/lib/platform/duration';
import type { Rig } from './rig';
import { until } from './until';
import type { World } from './world';

const WHOLE_STORY = 'incident.opened,incident.resolved';

export const untilHeard = (world: World, service: string, event: string, channel?: string) =>
  until(() => world.heard(service, channel).includes(`incident.${event}`), 2 * MINUTE);

/** Fails a service until the channel is told, then mends it. Resolves to how long each message took. */
export async function playOutage(world: World, service: string) {
  world.failing.add(service);
  const openedMs = await untilHeard(world, service, 'opened');
  world.failing.delete(service);
  return { openedMs, resolvedMs: await untilHeard(world, service, 'resolved') };
}

/** What is amiss, given that each of these services had one outage, which is over. */
export async function judgeOutages(
  { sql, world }: Rig,
  services: string[],
  channel?: string,
): Promise<string[]> {
  // Not through the API, which lists 200 at most.
  const incidents = await sql<(Pick<IncidentRow, 'service'> & { isOver: boolean; relapses: number })[]>`
    select services.name as service, resolved_at is not null as "isOver", relapses,
      array(select title || coalesce(': ' || detail, '') from alerts where incident_id = incidents.id) as alerts
    from incidents join services on services.id = service_id`;
  const strays = incidents.filter(({ service }) => !services.includes(service!));
  return [
    ...strays.map(({ service }) => `${service} had an incident without an outage`),
    ...services.flatMap((service) => {
      const own = incidents.filter((incident) => incident.service === service);
      // A clock that steps an hour ahead makes a reminder due.
      const story = world
        .heard(service, channel)
        .filter((event) => event !== 'incident.reminder')
        .join();
      if (own.length !== 1 || !own[0]!.isOver || own[0]!.relapses > 0)
        return `${service} had one outage, but the incidents ${JSON.stringify(own)}`;
      return story === WHOLE_STORY ? [] : `${service} had one outage, but the messages [${story}]`;
    }),
  ];
}

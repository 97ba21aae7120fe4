import type { ContainerSummary } from './engine';

const SWARM_TASK = /(\.[a-z0-9]{25}){1,2}$/;

/** What tools add to a name anew at each deploy or run. */
const PASSING_PARTS = [
  SWARM_TASK,
  /^[0-9a-f]{12}_/, // Compose, while it replaces a container
  /(?<=[-_]run)[-_][0-9a-f]{12}$/, // `docker compose run`
  /-[0-9a-f]{40}(_\w+)?$/, // a commit, from Kamal
  /(?<=.)-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/, // an allocation, from Nomad
];

/** A linked container is also listed under `/other/alias`. */
export function givenName({ Id, Names }: ContainerSummary): string {
  return Names?.find((name) => name.lastIndexOf('/') <= 0)?.replace('/', '') || Id.slice(0, 12);
}

export function lastingName(container: ContainerSummary): string {
  const given = givenName(container);
  return (PASSING_PARTS.reduce((name, part) => name.replace(part, ''), given) || given).slice(0, 250);
}

export const isSwarmTask = (container: ContainerSummary) => SWARM_TASK.test(givenName(container));

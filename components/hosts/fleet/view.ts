import { listOf, type SearchParams } from '@/components/data/page-query';
import { listHosts } from '@/lib/hosts/contracts';

const sort = listHosts.query.shape.sort.catch('status');

/** The search, filter, order and page in the fleet's address. */
export function fleetViewOf(search: SearchParams) {
  return { ...listOf(search), sort: sort.parse(search.sort) };
}

export type FleetView = ReturnType<typeof fleetViewOf>;

/** The read behind a card of the worst hosts: a service's, or else the project's. */
export const worstHosts = (service?: string) => ({ query: { limit: 8, ...(service && { service }) } });

import { listApplicationIds } from '@/lib/services/contracts';
import { applicationId, type Named } from '../ids';
import type { ChosenProject } from '../tool';
import { missing } from './not-found';

export type IdOf = (project: string, name: string) => string;

/**
 * For rows that name their service and no more. Incidents outlive a service, whose id then has the defaults.
 * A `filter` that names no service is refused, since its empty list would read as health.
 */
export async function applicationIdsIn({ call }: ChosenProject, filter?: Named): Promise<IdOf> {
  const { services } = await call(listApplicationIds, {});
  if (filter && !services.some(({ name }) => name === filter.name)) throw missing('application');
  const known = new Map(services.map((each) => [`${each.project}:${each.name}`, each.applicationId]));
  return (project, name) => known.get(`${project}:${name}`) ?? applicationId({ project, name });
}

import { implement, type Operation } from '@/lib/platform/operations/operation';
import { findSite } from '../sites/find';
import { getVitals } from './contracts';
import { readVitals } from './read';

export const vitalsOperations: Operation[] = [
  implement(getVitals, async ({ query }, { projectIds }) =>
    readVitals((await findSite(projectIds, query.site)).id, query),
  ),
];

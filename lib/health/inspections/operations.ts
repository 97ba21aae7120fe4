import { db } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { requireService } from '@/lib/services/find';
import * as contracts from './contracts';
import { inspectService } from './inspect-services';
import { listInspected } from './list';

export const inspectionOperations: Operation[] = [
  implement(contracts.getServiceInspections, async ({ params }, { projectIds }) =>
    inspectService(await requireService(db(), projectIds, params.name)),
  ),

  implement(contracts.listInspectedServices, ({ query }, { projectIds }) => listInspected(projectIds, query)),
];

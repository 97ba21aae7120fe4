import { now } from '@/lib/platform/clock';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { listAnomalies } from './contracts';
import { findAnomalies } from './list';

export const anomalyOperations: Operation[] = [
  implement(listAnomalies, ({ query }, { projectIds }) =>
    findAnomalies(projectIds, resolveRange(query, '1h', now())),
  ),
];

import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { requireService } from '@/lib/services/find';
import { getSlo } from './contracts';
import { readSlo } from './read';

export const sloOperations: Operation[] = [
  implement(getSlo, async ({ params, query }, { projectIds }) => {
    const { id, projectId } = await requireService(db(), projectIds, params.name);
    return readSlo([projectId], id, resolveRange(query, '24h', now()));
  }),
];

import { and, eq, inArray } from 'drizzle-orm';
import { incidents } from '@/lib/incidents/schema';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { notFound } from '@/lib/platform/http/problem';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import { requireService } from '@/lib/services/find';
import { withProse } from './ai/ask';
import { diagnoseIncident, diagnoseService } from './contracts';
import { diagnose } from './diagnose';
import { storeCause } from './incidents/store-cause';
import { questionOfIncident, questionOfService } from './question';

export const diagnosisOperations: Operation[] = [
  implement(diagnoseService, async ({ params, query }, { projectIds }) => {
    const window = resolveRange(query, '1h', now());
    const service = await requireService(db(), projectIds, params.name);
    return withProse(service, await diagnose(await questionOfService(service, window)));
  }),

  implement(diagnoseIncident, async ({ params }, { projectIds }) => {
    const [incident] = await db()
      .select({ id: incidents.id, projectId: incidents.projectId })
      .from(incidents)
      .where(and(eq(incidents.id, params.id), inArray(incidents.projectId, projectIds)));
    if (!incident) throw notFound('incident');
    return storeCause(incident, await diagnose(await questionOfIncident(incident)));
  }),
];

import { eq } from 'drizzle-orm';
import { traitColumns } from '@/lib/health/map/traits';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { forEachPaced } from '@/lib/platform/storage/pace';
import type { Service } from '@/lib/services/find';
import { services as serviceRows } from '@/lib/services/schema';
import type { InspectedService } from './contracts';
import { readServiceEvidence } from './evidence/services';
import { isFailing, type InspectionReport } from './fields';
import { runInspections } from './inspection';
import { SERVICE_INSPECTIONS } from './registry';

export type Inspected = Service & InspectedService & { inspections: InspectionReport[] };

async function inspect(services: Service[], withCharts: boolean): Promise<Inspected[]> {
  if (services.length === 0) return [];
  const inspectedAt = now();
  const evidence = await readServiceEvidence(services, withCharts);
  const inspected: Inspected[] = [];
  await forEachPaced(services.entries(), ([i, service]) => {
    const inspections = runInspections(SERVICE_INSPECTIONS, evidence[i]!, { withCharts });
    const failing = inspections
      .filter(isFailing)
      .map(({ name, title, status, verdict }) => ({ name, title, status, verdict }));
    inspected.push({
      ...service,
      project: service.projectId,
      status: inspections[0]?.status ?? 'unknown',
      failing,
      inspectedAt,
      inspections,
    });
  });
  return inspected;
}

export async function inspectService(service: Service): Promise<Inspected> {
  const [traits] = await db().select(traitColumns).from(serviceRows).where(eq(serviceRows.id, service.id));
  return (await inspect([{ ...service, ...traits }], true))[0]!;
}

/** Without charts. The services are of one project. */
export const inspectServices = (services: Service[]) => inspect(services, false);

import { inArray } from 'drizzle-orm';
import { checks } from '@/lib/checks/schema';
import { HOST_METRICS, type HostMetric } from '@/lib/hosts/samples/metrics';
import type { Host } from '@/lib/hosts/schema';
import { readCheckEvidence, readPostgresLines } from './evidence/checks';
import { readHostEvidence } from './evidence/hosts';
import type { InspectionReport } from './fields';
import { runInspections } from './inspection';
import { HOST_INSPECTIONS } from './registry';
import { postgres } from './service/postgres';

const METRICS = (Object.keys(HOST_METRICS) as HostMetric[]).filter((name) => name.startsWith('kogut_host_'));

export async function inspectHost(host: Host): Promise<InspectionReport[]> {
  const [evidence] = await readHostEvidence([host], METRICS);
  return runInspections(HOST_INSPECTIONS, evidence!);
}

export async function inspectDatabase(checkIds: string[]): Promise<InspectionReport[]> {
  const own = await readCheckEvidence(inArray(checks.id, checkIds));
  const lines = await readPostgresLines(own);
  return runInspections([postgres], { types: ['postgres'], checks: () => own, postgresLines: () => lines });
}

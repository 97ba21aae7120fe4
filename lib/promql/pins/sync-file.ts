import { eq } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import type { PinFields } from './contracts';
import { pins } from './schema';

interface ChartedService {
  projectId: string;
  name: string;
  charts: PinFields[];
}

/** A pin has no history, so the file's are simply written anew. Their services must exist. */
export async function syncFilePins(tx: Database, services: ChartedService[]): Promise<void> {
  const wanted = services.flatMap(({ projectId, name, charts }) =>
    charts.map((chart, position) => ({ ...chart, project: projectId, service: name, position })),
  );
  await tx.delete(pins).where(eq(pins.source, 'file'));
  await tx.$client`
    insert into pins (id, project_id, service_id, title, query, unit, source, position)
    select left(encode(sha256(convert_to(services.id || title, 'UTF8')), 'hex'), 16),
           project, services.id, title, query, unit, 'file', position
    from jsonb_to_recordset(${JSON.stringify(wanted)}::jsonb)
      as wanted (project text, service text, title text, query text, unit text, position int)
    join services on services.project_id = project and services.name = service`;
}

export async function servicesWithPanelPins(tx: Database): Promise<string[]> {
  const rows = await tx.selectDistinct({ id: pins.serviceId }).from(pins).where(eq(pins.source, 'panel'));
  return rows.map(({ id }) => id);
}

import { workloadsOfServices } from '@/lib/hosts/discovery/workloads';
import { serviceNameOf } from '@/lib/hosts/discovery/names';
import { db } from '@/lib/platform/database/client';
import { programInImage, programNamed } from '@/lib/services/programs';
import { recordTraits } from '@/lib/services/record-traits';

/** Gives services the types and category that their containers' images and their units' names tell. */
export async function detectPrograms(): Promise<void> {
  const projects = await db().$client<{ id: string }[]>`select distinct project_id as id from hosts`;
  if (projects.length === 0) return;
  const workloads = await workloadsOfServices(projects.map(({ id }) => id));
  const sightings = workloads.flatMap(({ serviceId, kind, name, image }) => {
    const program = programNamed(image ? programInImage(image) : serviceNameOf(kind, name));
    return program ? { serviceId, category: program.category, types: [program.type] } : [];
  });
  await recordTraits(db(), sightings);
}

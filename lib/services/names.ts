import type { Database } from '@/lib/platform/database/client';

export type NameService = (id: string) => { project: string; service: string };

/** Spans and log lines outlive a service that is deleted. */
export async function readServiceNames(
  database: Database,
  items: { serviceId: string }[],
): Promise<NameService> {
  const ids = [...new Set(items.map(({ serviceId }) => serviceId))];
  const rows = await database.$client<{ id: string; project: string; service: string }[]>`
    select id, project_id as project, name as service from services where id = any(${ids}::text[])`;
  const names = new Map(rows.map(({ id, ...named }) => [id, named]));
  return (id) => names.get(id) ?? { project: '', service: '(deleted)' };
}

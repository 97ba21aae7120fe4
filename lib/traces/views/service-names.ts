import { db } from '@/lib/platform/database/client';

/** Spans outlive a service that is deleted. */
export async function readServiceNames(
  items: { serviceId: string }[],
): Promise<(serviceId: string) => string> {
  const ids = [...new Set(items.map(({ serviceId }) => serviceId))];
  const rows = await db().$client<{ id: string; name: string }[]>`
    select id, name from services where id = any(${ids}::text[])`;
  const names = new Map(rows.map(({ id, name }) => [id, name]));
  return (serviceId) => names.get(serviceId) ?? '(deleted)';
}

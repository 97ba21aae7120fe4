import { eq } from 'drizzle-orm';
import { db } from '@/lib/platform/database/client';
import type { Matcher } from '@/lib/series/matcher';
import { serviceIdentities } from '../schema';

function oneOf(name: string, given: string[]): Matcher {
  const values = [...new Set(given)];
  if (values.length === 1) return { name, operator: '=', value: values[0]! };
  const escaped = values.map((value) => value.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&'));
  return { name, operator: '=~', value: escaped.join('|') };
}

/** Selects the series that a service sent over OTLP. Null when it never sent anything. */
export async function metricMatchersOf(serviceId: string): Promise<Matcher[] | null> {
  const identities = await db()
    .select()
    .from(serviceIdentities)
    .where(eq(serviceIdentities.serviceId, serviceId));
  if (identities.length === 0) return null;
  const label = (name: string, key: 'name' | 'namespace' | 'environment') =>
    oneOf(
      name,
      identities.map((identity) => identity[key]),
    );
  return [
    label('service_name', 'name'),
    label('service_namespace', 'namespace'),
    label('deployment_environment_name', 'environment'),
  ];
}

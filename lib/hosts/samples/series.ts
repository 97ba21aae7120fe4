import { db } from '@/lib/platform/database/client';
import type { Labels } from '@/lib/series/schema';
import type { HostRef } from '../frames/taker';
import type { HostMetric } from './metrics';

/** By name, like the labels: a host that is added again owns whatever its namesake's last request left. */
export const seriesOwner = ({ projectId, name }: Omit<HostRef, 'id'>) => `host ${projectId} ${name}`;

export interface HostSeries {
  id: number;
  name: HostMetric;
  labels: Labels;
}

/** The series of those metrics on a host, on the shelf `metricsMs`, that have the labels. */
export async function hostSeries(
  host: Omit<HostRef, 'id'>,
  names: readonly HostMetric[],
  labels: Labels = {},
): Promise<HostSeries[]> {
  const rows = await db().$client<{ id: number; name: HostMetric; labels: string }[]>`
    select id, name, labels::text
    from (select * from series where owner = ${seriesOwner(host)} offset 0) as own
    where name = any(${names}::text[]) and labels @> ${JSON.stringify(labels)}::text::jsonb order by labels`;
  return rows.map((row) => ({ ...row, labels: JSON.parse(row.labels) as Labels }));
}

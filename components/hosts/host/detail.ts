import { rangeOf, type SearchParams } from '@/components/data/page-query';
import type { getHost } from '@/lib/hosts/contracts';
import type { Output } from '@/lib/platform/operations/contract';

export type HostDetail = Output<typeof getHost>;

export const hostRangeOf = (search: SearchParams) => rangeOf(search, { range: '1h' });

import type { getCheckDetail } from '@/lib/checks/contracts';
import type { Output } from '@/lib/platform/operations/contract';

export type CheckDetail = Output<typeof getCheckDetail>;

export const HISTORY_PAGE = 10;

import { accessOperations } from '@/lib/access/operations';
import { checkOperations } from '@/lib/checks/operations';
import { configOperations } from '@/lib/config/operations';
import { incidentOperations } from '@/lib/incidents/operations';
import { channelOperations } from '@/lib/notify/operations';
import { overviewOperations } from '@/lib/overview/operations';
import type { Operation } from '@/lib/platform/operations/operation';
import { serviceOperations } from '@/lib/services/operations';

export const operations: Operation[] = [
  ...accessOperations,
  ...serviceOperations,
  ...incidentOperations,
  ...channelOperations,
  ...checkOperations,
  ...overviewOperations,
  ...configOperations,
];

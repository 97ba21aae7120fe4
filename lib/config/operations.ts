import { db } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { getConfigStatus } from './contracts';
import { configErrorSetting } from './status';

export const configOperations: Operation[] = [
  implement(getConfigStatus, () => configErrorSetting.readFresh(db())),
];

import type { Operation } from '@/lib/platform/operations/operation';

export const serviceOperations: Operation[] = [];

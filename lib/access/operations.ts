import type { Operation } from '@/lib/platform/operations/operation';

export const accessOperations: Operation[] = [];

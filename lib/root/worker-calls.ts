import type { CallHandler } from '@/lib/platform/workers/calls';

export const callHandlers: CallHandler[] = [];

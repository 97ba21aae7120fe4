import type { Gate } from '@/lib/platform/operations/wrapper';

export declare const gate: Gate;

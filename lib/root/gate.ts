import { gate as accessGate } from '@/lib/access/gate';
import { witness } from '@/lib/audit/witness';
import type { Gate } from '@/lib/platform/operations/wrapper';

export const gate: Gate = { ...accessGate, witness };

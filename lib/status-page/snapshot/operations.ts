import { implement, type Operation } from '@/lib/platform/operations/operation';
import { getStatusPreview } from './contracts';
import { takeSnapshot } from './take';

// Afresh, so that whoever has just changed something sees the change.
export const previewOperations: Operation[] = [
  implement(getStatusPreview, async () => (await takeSnapshot()).status),
];

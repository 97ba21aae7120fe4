import { storable } from '@/lib/platform/database/storable';
import type { Part } from '@/lib/platform/storage/sink';
import type { Sender } from '../hit';
import type { Metrics } from './fields';
import { vitalsQueue } from './fold';

export function vitalsParts({ siteId, ts, path, device }: Sender, metrics: Metrics): Part[] {
  return [vitalsQueue.part({ siteId, ts, path: storable(path), device: device ?? 'Unknown', metrics })];
}

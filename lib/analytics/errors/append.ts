import { hash } from 'node:crypto';
import { storable } from '@/lib/platform/database/storable';
import type { Part } from '@/lib/platform/storage/sink';
import type { Sender } from '../hit';
import { errorQueue } from './fold';
import type { ErrorReport } from './report';

export function errorParts(
  { siteId, ts, visitor, path, browser }: Sender,
  { signature, ...sample }: ErrorReport,
): Part[] {
  const groupId = hash('sha256', `${siteId}\n${signature}`).slice(0, 16);
  return [errorQueue.part({ siteId, groupId, ts, visitor, path: storable(path), browser, ...sample })];
}

import { destroyOldSalts } from './salts';
import { pruneOrigins } from './shared-address';

export async function pruneVisitorMarks(): Promise<void> {
  await destroyOldSalts();
  await pruneOrigins();
}

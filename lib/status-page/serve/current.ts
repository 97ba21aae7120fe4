import { now } from '@/lib/platform/clock';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';
import { floorTo } from '@/lib/platform/storage/align';
import { takeSnapshot, type Snapshot } from '../snapshot/take';
import { withVerdict } from '../snapshot/verdict';
import { editionOf, type Edition } from './edition';
import { Kept } from './kept';

const FRESH_MS = 3 * SECOND;
const PATIENCE_MS = 1.5 * SECOND;

interface Current {
  snapshot: Snapshot;
  edition: Edition;
  stale?: { forMs: number; edition: Edition };
}

export async function rebuild(previous?: Current): Promise<Current> {
  const snapshot = await takeSnapshot(previous?.snapshot);
  return { snapshot, edition: editionOf(snapshot, null, previous?.edition.drawn) };
}

const kept = processWide('status-snapshot', () => new Kept(rebuild, PATIENCE_MS));

/** Drawn anew each minute, to say its age. */
function staleEdition(current: Current): Edition {
  const { snapshot } = current;
  const forMs = floorTo(Math.max(0, now() - snapshot.status.updatedAt), MINUTE);
  if (current.stale?.forMs !== forMs) {
    const status = withVerdict({ ...snapshot.status, stale: true });
    current.stale = { forMs, edition: editionOf({ ...snapshot, status }, forMs) };
  }
  return current.stale.edition;
}

/** Null when this process has never had a snapshot. */
export async function currentEdition(): Promise<Edition | null> {
  if (kept.ageMs >= FRESH_MS) await kept.renew();
  if (!kept.value) return null;
  return kept.ageMs < FRESH_MS ? kept.value.edition : staleEdition(kept.value);
}

import { eq, inArray, sql } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { destinationOf } from './channels/registry';
import type { ChannelInput } from './input';
import { discardWaiting, retryWaiting } from './outbox/queue';
import { channels } from './schema';
import { announceChannels, columnsOf, inputOf, newChannel, type Channel } from './stored';

interface Wanted {
  projectId: string;
  input: ChannelInput;
}
type Stored = Channel & { input: ChannelInput };

const settingsOf = (input: ChannelInput) => JSON.stringify({ ...input, name: null });

// A name is only a position in the file, so it counts last: as an entry whose address was corrected.
const LIKENESSES: ((stored: Stored, input: ChannelInput) => boolean)[] = [
  (stored, input) => settingsOf(stored.input) === settingsOf(input),
  (stored, input) => destinationOf(stored.input) === destinationOf(input),
  (stored, input) => stored.archivedAt === null && stored.name === input.name,
];

function match(wanted: Wanted[], stored: Stored[]) {
  const pairs = new Map<Wanted, Stored>();
  const left = new Set(stored);
  for (const isLike of LIKENESSES) {
    for (const entry of wanted.filter((candidate) => !pairs.has(candidate))) {
      const found = [...left].find((row) => row.projectId === entry.projectId && isLike(row, entry.input));
      if (!found) continue;
      pairs.set(entry, found);
      left.delete(found);
    }
  }
  return {
    added: wanted.filter((entry) => !pairs.has(entry)),
    removed: [...left].filter((row) => row.archivedAt === null),
    changed: [...pairs].filter(
      ([{ input }, row]) =>
        row.archivedAt !== null || row.name !== input.name || settingsOf(row.input) !== settingsOf(input),
    ),
  };
}

/** Makes the file's channels exactly these. Each keeps its waiting messages wherever it moves in the file. */
export async function syncFileChannels(tx: Database, wanted: Wanted[]): Promise<void> {
  const rows = await tx
    .select()
    .from(channels)
    .where(eq(channels.source, 'file'))
    .orderBy(sql`archived_at desc nulls first, length(name), name`);
  const stored = rows.map((row) => ({ ...row, input: inputOf(row) }));
  const { added, removed, changed } = match(wanted, stored);
  if (added.length + removed.length + changed.length === 0) return;

  for (const { id } of removed) await discardWaiting(tx, id);
  for (const [, { id }] of changed) await retryWaiting(tx, id);
  // The changed ones step aside too, since two of them may be swapping names.
  const leaving = [...removed, ...changed.map(([, row]) => row)].map(({ id }) => id);
  await tx.update(channels).set({ archivedAt: now() }).where(inArray(channels.id, leaving));
  for (const [{ input }, { id }] of changed) {
    await tx
      .update(channels)
      .set({ ...columnsOf(input), archivedAt: null })
      .where(eq(channels.id, id));
  }
  for (const { projectId, input } of added)
    await tx.insert(channels).values(newChannel(projectId, input, 'file'));
  await announceChannels(tx, null);
}

import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { logsFrame } from '@/lib/logs/shipped/fields';
import { now } from '@/lib/platform/clock';
import { errorCode, errorMessage } from '@/lib/platform/errors';
import { createTroubleLog } from '../log';

const progress = z.object({
  version: z.literal(1),
  savedAt: z.number(),
  /** By source, after all that was acknowledged or is in `parcel`. */
  positions: z.record(z.string(), z.string()),
  /** Kept with its id, since kogut may have stored it without the agent hearing so. */
  parcel: z.object({ id: z.string(), frames: z.array(logsFrame.omit({ clock: true })) }).nullable(),
});
export type Progress = z.infer<typeof progress>;

/** How far the logs have been shipped, kept in `folder`. Without one, each start begins at the present. */
export function openProgress(folder: string | undefined): { progress: Progress; save: () => void } {
  const trouble = createTroubleLog('logs');
  const path = folder && join(folder, 'logs.json');
  let kept: Progress = { version: 1, savedAt: now(), positions: {}, parcel: null };
  try {
    if (path) kept = progress.parse(JSON.parse(readFileSync(path, 'utf8')));
    else
      trouble.failed(
        'set state under [logs] to a folder, or lines written while the agent is stopped are missed',
      );
  } catch (error) {
    if (errorCode(error) !== 'ENOENT')
      trouble.failed(`${path} cannot be read, so shipping begins at the present`);
  }
  return {
    progress: kept,
    save() {
      if (!path) return;
      try {
        writeFileSync(`${path}.new`, JSON.stringify({ ...kept, savedAt: now() }), { mode: 0o600 });
        renameSync(`${path}.new`, path);
      } catch (error) {
        trouble.failed(`progress cannot be saved: ${errorMessage(error)}`);
      }
    },
  };
}

import { ZodError } from 'zod';
import type { Frame, HostRef } from '@/lib/hosts/frames/taker';
import { isProblem } from '@/lib/platform/http/problem';
import { log } from '@/lib/platform/log';
import { counter } from '@/lib/platform/metrics';
import { countAccepted, countRejected } from '@/lib/platform/storage/ingest-counts';
import type { Part } from '@/lib/platform/storage/sink';
import { write } from '@/lib/platform/storage/writer';
import { errorCode } from '@/lib/platform/errors';
import { FRAME_TAKERS } from './frame-types';

const unknownFrames = counter({
  name: 'kogut_agent_unknown_frames_total',
  help: 'Agent frames of an unknown kind',
});

interface Taken {
  type: string;
  frames: number;
  parts: Part[];
}

/** Whether the same frames would fail again. Anything else is for the agent to retry. */
function isLasting(error: unknown): boolean {
  if (isProblem(error)) return error.status < 500 && error.status !== 429;
  if (error instanceof ZodError || error instanceof TypeError || error instanceof RangeError) return true;
  // Bad data, a broken constraint and a value past one of PostgreSQL's limits.
  return /^(22|23|54)/.test(errorCode(error) ?? '');
}

function skip(host: HostRef, type: string, frames: number, err: unknown): void {
  if (!isLasting(err)) throw err;
  countRejected('invalid', frames);
  log.warn({ err, host: host.name, type }, "an agent's frames could not be stored");
}

async function commit(taken: Taken[], receipt: string): Promise<boolean> {
  const parts = taken.flatMap((each) => each.parts);
  if ((await write(parts, receipt)) === 'repeated') return false;
  for (const { frames } of taken) countAccepted('agent', frames);
  return true;
}

/** Commits a delivery once. Frames that can never be stored are left out, so that they hold up no others. */
export async function storeFrames(host: HostRef, id: string, byType: Map<string, Frame[]>): Promise<void> {
  const taken: Taken[] = [];
  let unknown = 0;
  for (const [type, frames] of byType) {
    const take = FRAME_TAKERS.get(type);
    try {
      if (take) taken.push({ type, frames: frames.length, parts: await take(host, frames) });
      else unknown += frames.length;
    } catch (error) {
      skip(host, type, frames.length, error);
    }
  }

  const receipt = `agent ${host.id} ${id}`;
  try {
    if (!(await commit(taken, receipt))) return;
  } catch (error) {
    if (!isLasting(error)) throw error;
    for (const one of taken) {
      await commit([one], `${one.type} of ${receipt}`).catch((err: unknown) =>
        skip(host, one.type, one.frames, err),
      );
    }
  }
  unknownFrames.inc(unknown);
}

import type { z } from 'zod';
import { readFrames } from '@/lib/hosts/frames/read-frames';
import type { Frame, FrameTaker } from '@/lib/hosts/frames/taker';
import { db } from '@/lib/platform/database/client';
import { publish } from '@/lib/platform/live/events';
import { answerCallAs } from '@/lib/platform/workers/calls';
import { trialOf } from '../trial';
import { commandFrame, commandsFrame, runFrame, trialFrame } from './frames';
import { queued } from './queue';
import { DECLARATIONS } from './topic';

const entriesOf = <Data extends object>(schema: z.ZodType<Data>, frames: Frame[]) =>
  readFrames(schema, frames).map(({ ts, data }) => ({ ...data, ts: Math.floor(ts) }));

export const checkTakers: Record<string, FrameTaker> = {
  run: (host, frames) => queued(host.id, entriesOf(runFrame, frames)),
  command: (host, frames) => queued(host.id, entriesOf(commandFrame, frames)),
  async commands(host, frames) {
    const newest = entriesOf(commandsFrame, frames).slice(-1);
    // Until some host has a check, workers seldom look at the queue.
    if (newest[0]?.checks.length) await publish(db(), DECLARATIONS, null);
    return queued(host.id, newest);
  },
  async trial(host, frames) {
    for (const answer of entriesOf(trialFrame, frames))
      await answerCallAs(host.id, answer.id, trialOf(answer));
    return [];
  },
};

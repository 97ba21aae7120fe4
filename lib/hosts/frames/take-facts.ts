import { readingPart } from '../readings';
import { factsFrame } from './fields';
import { readFrames } from './read-frames';
import type { FrameTaker } from './taker';

export const takeFacts: FrameTaker = (host, frames) =>
  readFrames(factsFrame, frames)
    .slice(-1)
    .map(({ ts, data }) => readingPart({ hostId: host.id, factsAt: ts, facts: JSON.stringify(data) }));

import { Refusal, type Link } from '../link';
import { say } from '../log';
import { bodyOf, type Outbox } from './outbox';

export const FRAMES_PATH = '/agent/v1/frames';
export const REFUSED_FOR_GOOD = [400, 413, 415, 422];

/** Sends one parcel and settles it by the answer. Throws when it must be tried again later. */
export async function sendNext(outbox: Outbox, link: Link, now: number, signal?: AbortSignal): Promise<void> {
  const parcel = outbox.next(now);
  if (!parcel) return;
  try {
    await link.call(FRAMES_PATH, { body: bodyOf(parcel, now), signal });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status === 413 && parcel.frames.length > 1) return outbox.split(parcel);
    if (error.status === 500) outbox.postpone(parcel);
    if (!REFUSED_FOR_GOOD.includes(error.status)) throw error;
    say(`delivery: ${error.message}; frames dropped: ${parcel.frames.length}`);
  }
  outbox.remove(parcel);
}

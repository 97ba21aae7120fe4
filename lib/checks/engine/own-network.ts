import { setTimeout as pause } from 'node:timers/promises';
import type { ProbeResult } from '@/lib/probes/kind';

export interface Witness {
  /** Its address, or its host until that is known. Null when it was not reachable lately. */
  place(): string | null;
  attempt(): Promise<ProbeResult>;
}

const FEWEST_PLACES = 5;
const MOST_WITNESSES = 12;
/** One in so many may connect, such as a target on kogut's own machine, and the suspicion still stands. */
const TOLERATED_ONE_IN = 6;
const HEAD_START_MS = 250;
const ROUND_GAP_MS = 500;

export function isUnreached({ status, failedAt }: ProbeResult): boolean {
  return status === 'down' && (failedAt === 'dns' || failedAt === 'connect');
}

function drawWitnesses(candidates: Iterable<Witness>): Witness[] {
  const byPlace = new Map<string | null, Witness>();
  for (const witness of candidates) byPlace.set(witness.place(), witness);
  byPlace.delete(null);
  const pool = [...byPlace.values()];
  const length = Math.min(pool.length, MOST_WITNESSES);
  return Array.from({ length }, () => pool.splice(Math.floor(Math.random() * pool.length), 1)).flat();
}

/** Asks as few as could settle it first, and the rest only when those do not. */
function nearlyAllFail(witnesses: Witness[]): Promise<boolean> {
  const enough = Math.floor(witnesses.length / TOLERATED_ONE_IN) + 1;
  let answered = 0;
  let connected = 0;
  return new Promise((resolve) => {
    async function ask(witness: Witness) {
      if (!isUnreached(await witness.attempt())) connected++;
      if (++answered < witnesses.length && connected < enough) return;
      clearTimeout(askTheRest);
      resolve(connected < enough);
    }
    const askAll = (some: Witness[]) => some.forEach((witness) => void ask(witness));
    const askTheRest = setTimeout(askAll, HEAD_START_MS, witnesses.slice(enough));
    askAll(witnesses.slice(0, enough));
  });
}

/** Tells a target that cannot be reached from a kogut that can reach nothing. */
export class OwnNetwork {
  private verdict = { askedAt: -Infinity, isSuspect: false };
  private round: Promise<void> | undefined;

  constructor(private readonly candidates: () => Iterable<Witness>) {}

  /** By witnesses that were asked no earlier than `since`. Callers share one round at a time. */
  async isSuspect(since: number): Promise<boolean> {
    while (this.verdict.askedAt < since) {
      await (this.round ??= this.holdRound().finally(() => (this.round = undefined)));
    }
    return this.verdict.isSuspect;
  }

  private async holdRound(): Promise<void> {
    await pause(Math.max(0, this.verdict.askedAt + ROUND_GAP_MS - performance.now()));
    const askedAt = performance.now();
    const witnesses = drawWitnesses(this.candidates());
    this.verdict = {
      askedAt,
      isSuspect: witnesses.length >= FEWEST_PLACES && (await nearlyAllFail(witnesses)),
    };
  }
}

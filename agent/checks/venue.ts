import type { Venue } from '@/lib/checks/engine/runner';
import { Seats } from '@/lib/checks/engine/seats';
import { Timetable } from '@/lib/checks/engine/timetable';
import { SECOND } from '@/lib/platform/duration';
import type { Emit } from '../collector';

/** Runs that change nothing wait this long for others to share a delivery. */
const GATHER_MS = 5 * SECOND;

/** Where an agent's checks run, and their results gather. */
export class HostVenue implements Venue {
  readonly timetable = new Timetable();
  readonly seats = new Seats({ quick: 200, slow: 150 });
  /** A host that is cut off cannot tell kogut so either, and is then simply away. */
  readonly network = { isSuspect: () => Promise.resolve(false) };
  private readonly held: Parameters<Emit>[] = [];
  private gathering: NodeJS.Timeout | undefined;

  constructor(private readonly emit: Emit) {}

  send(frame: Parameters<Emit>, isUrgent: boolean): void {
    this.held.push(frame);
    if (isUrgent) this.flush();
    else this.gathering ??= setTimeout(() => this.flush(), GATHER_MS);
  }

  close(): void {
    this.timetable.clear();
    this.flush();
  }

  private flush(): void {
    clearTimeout(this.gathering);
    this.gathering = undefined;
    for (const frame of this.held.splice(0)) this.emit(...frame);
  }
}

import type { Recording } from '../causes/recording';
import type { Endpoint, Part, System } from './system';

/** Something that changes in one part from a moment on. */
export interface Effect {
  part: Part;
  from: number;
  /** Without them, it holds for all of the part's endpoints and requests. */
  endpoint?: Endpoint;
  share?: number;
  throws?: string;
  addsMs?: number;
  slowsBy?: number;
  networkMs?: number;
  isDead?: boolean;
  hangs?: boolean;
  returnsEarly?: boolean;
  /** It crashes this often, and is down for `downMs` each time. */
  crashes?: { everyMs: number; downMs: number };
  /** The share of its limit that it uses. */
  cpu?: number;
  /** Memory nears its limit over `fillMs`, and collections pause ever more requests. */
  leak?: { fillMs: number; pauseMs: number };
  /** Lines that it writes outside of any request. */
  chatter?: { severity: string; text: string; everyMs: number };
}

/** All that happens to a system. Time zero is the start of the window that is asked about. */
export interface Plot {
  system: System;
  /** Requests are sent from here to `end`. */
  start: number;
  end: number;
  /** When the fault starts, or would have. */
  onset: number;
  perSecond: number;
  effects: Effect[];
  deploys: Recording['deploys'];
  surge?: number;
  shift?: { from: number; mix: number[] };
  sickHost?: { name: string; lacks: 'cpu' | 'memory' | 'disk' };
}

export const effectsOn = ({ effects }: Plot, part: Part, at: number) =>
  effects.filter((effect) => effect.part === part && effect.from <= at);

export const isDown = ({ isDead, crashes, from }: Effect, at: number) =>
  isDead || (crashes !== undefined && (at - from) % crashes.everyMs < crashes.downMs);

/** From 0 to 1. */
export const leaked = ({ leak, from }: Effect, at: number) =>
  leak ? Math.min(1, (at - from) / leak.fillMs) : 0;

/** The share of requests that a collection pauses. It stays low until memory is short. */
export const pausedShare = (effect: Effect, at: number) => 0.7 * leaked(effect, at) ** 3;

export const surgeAt = ({ surge, onset }: Plot, at: number) => (surge && at >= onset ? surge : 1);

import { MINUTE } from '@/lib/platform/duration';
import { silenceLimitMs } from './silence-limit';

/** Whether a silent host has an alert of its own, or fell silent with nearly all the others. */
export type Silence = 'alone' | 'together';

export interface Pulse {
  sampledAt: number;
  everyMs: number | null;
  silence: Silence | null;
  excusedUntil: number | null;
}

const SMALLEST_FLEET = 3;
const NEARLY_ALL = 0.8;
/** An agent may be this long into its wait between two attempts when kogut returns. */
const RECONNECT_MS = MINUTE / 2;

/**
 * One project's hosts, as they stand now. `listeningSince` is when kogut was last unable to take samples.
 * A host that stays as it was comes back as the same object.
 */
export function judgeSilence<Host extends Pulse>(hosts: Host[], listeningSince: number, now: number): Host[] {
  const lateness = (host: Host, since = host.sampledAt) => (now - since) / silenceLimitMs(host.everyMs);
  const excusedUntil = (host: Host) =>
    Math.max(host.excusedUntil ?? 0, host.sampledAt < listeningSince ? listeningSince + RECONNECT_MS : 0);
  const isSilent = (host: Host) => lateness(host, Math.max(host.sampledAt, excusedUntil(host))) > 1;

  const fleet = hosts.filter(({ silence }) => silence !== 'alone');
  const stillTogether = fleet.filter((host) => host.silence === 'together' && lateness(host) > 1);
  // Beats are not in step, so when the first host is silent the others are only late.
  const late = fleet.filter((host) => lateness(host) > 0.5);
  const isFleetSilent =
    stillTogether.length > fleet.length / 2 ||
    late.length >= Math.max(SMALLEST_FLEET, fleet.length * NEARLY_ALL);

  return hosts.map((host) => {
    if (host.silence === null)
      return isSilent(host) ? { ...host, silence: isFleetSilent ? 'together' : 'alone' } : host;
    if (lateness(host) <= 1) return { ...host, silence: null };
    return host.silence === 'together' && !isFleetSilent
      ? { ...host, silence: null, excusedUntil: now }
      : host;
  });
}

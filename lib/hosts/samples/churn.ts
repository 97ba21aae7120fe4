import { LRUCache } from 'lru-cache';
import { now } from '@/lib/platform/clock';
import { DAY } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';

const MOST_MEMBERS = 1000;

/** When each name was last reported, by host and label. */
const seen = processWide('host members', () => new LRUCache<string, Map<string, number>>({ max: 100_000 }));

/**
 * Tells which containers (or units, mounts and so on) of a host get series: a limited number within a day,
 * so that a build server's throwaway containers cannot fill the project. Those that stay keep their place.
 */
export function roomAmong(hostId: string, label: string): (member: string) => boolean {
  const key = `${hostId} ${label}`;
  const members = seen.get(key) ?? new Map<string, number>();
  seen.set(key, members);
  const at = now();
  if (members.size >= MOST_MEMBERS) {
    for (const [member, lastAt] of members) if (lastAt < at - DAY) members.delete(member);
  }
  return (member) => {
    const hasRoom = members.size < MOST_MEMBERS || members.has(member);
    if (hasRoom) members.set(member, at);
    return hasRoom;
  };
}

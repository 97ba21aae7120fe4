import { setTimeout as pause } from 'node:timers/promises';
import { db } from '@/lib/platform/database/client';
import { processWide } from '@/lib/platform/process-wide';
import { normalDomain } from '../sites/domain';
import type { Site } from '../sites/schema';

export type KnownSite = Pick<Site, 'id' | 'domain' | 'timezone'>;

/** How long a process goes by one reading of the sites. Deleting a site waits this out. */
export const SITES_TRUSTED_MS = 100;
const BETWEEN_READINGS_MS = 25;

interface Knowledge {
  byDomain: Map<string, KnownSite>;
  /** When the reading that gave `byDomain` began. */
  readAt: number;
  /** The reading that has not begun yet, and the latest one. */
  next?: Promise<void>;
  last?: Promise<void>;
  isRenewing?: boolean;
}

const known = processWide('known-sites', (): Knowledge => ({ byDomain: new Map(), readAt: -Infinity }));

async function readAfter(previous: Promise<void> | undefined): Promise<void> {
  await previous;
  const restMs = known.readAt + BETWEEN_READINGS_MS - performance.now();
  if (restMs > 0) await pause(restMs);
  known.next = undefined;
  const began = performance.now();
  const rows = await db().$client<
    KnownSite[]
  >`select id, domain, timezone from sites where archived_at is null`;
  known.byDomain = new Map(rows.map((site) => [site.domain, site]));
  known.readAt = began;
}

/** Ends with a reading that began after the call. All who wait share it. */
function readAgain(): Promise<void> {
  if (known.next) return known.next;
  const reading = (known.next = readAfter(known.last));
  known.isRenewing = true;
  known.last = reading.catch(() => {}).then(() => void (known.isRenewing = known.next !== undefined));
  return reading;
}

function lookUp(domain: string): KnownSite | undefined {
  return known.byDomain.get(domain) ?? known.byDomain.get(normalDomain(domain) ?? '');
}

/** An unknown domain waits for the next reading, so a site that was just added is found in every process. */
export async function knownSite(domain: string): Promise<KnownSite | undefined> {
  const ageMs = performance.now() - known.readAt;
  const site = ageMs < SITES_TRUSTED_MS && lookUp(domain);
  if (!site) return readAgain().then(() => lookUp(domain));
  // Ahead of time, so that a busy process never waits.
  if (ageMs > SITES_TRUSTED_MS / 2 && !known.isRenewing) void readAgain();
  return site;
}

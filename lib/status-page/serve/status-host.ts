import { SECOND } from '@/lib/platform/duration';
import { processWide } from '@/lib/platform/process-wide';
import { db } from '@/lib/platform/database/client';
import { hostNameOf, originOfDomain } from '../settings/fields';
import { readPageSettings } from '../settings/stored';
import { Kept } from './kept';

const RENEW_AFTER_MS = 2 * SECOND;
const TRUSTED_MS = 4 * SECOND;
/** An address, or a name of one label, which the settings refuse as a status domain. */
const NEVER_A_DOMAIN = /^(\[.*|[^.]*|[\d.]+(:\d+)?)$/;

async function readName(): Promise<string | null> {
  const { domain } = await readPageSettings(db());
  return domain && new URL(originOfDomain(domain)).hostname;
}

const kept = processWide('status-host', () => new Kept(readName, SECOND / 2));

function compare(host: string): boolean | null {
  const name = hostNameOf(host);
  if (kept.value !== undefined) return kept.value === name;
  const panel = process.env.KOGUT_PUBLIC_URL;
  return panel && new URL(panel).hostname === name ? false : null;
}

/**
 * Whether a Host header names the status domain. A busy process answers without waiting, and one that has
 * lost the database goes by what it last read. Null when it never could read.
 */
export function isStatusHost(host: string | null | undefined): boolean | Promise<boolean | null> {
  if (!host || NEVER_A_DOMAIN.test(host)) return false;
  const { ageMs } = kept;
  const renewal = ageMs > RENEW_AFTER_MS && kept.renew();
  return ageMs < TRUSTED_MS ? compare(host) === true : Promise.resolve(renewal).then(() => compare(host));
}

/** For a server to call as it starts, so that it knows its hosts should the database leave before a request. */
export const learnStatusHost = () => kept.renew();

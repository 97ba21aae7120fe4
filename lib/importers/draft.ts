import type { HoldInput } from '@/lib/holds/input';

/** A line of the report, such as `monitor "db"` and `kogut has no MQTT check`. It never quotes a secret. */
export interface Remark {
  what: string;
  reason: string;
}

/** Where something stood on a status page. */
export interface Showing {
  section: string | null;
  /** What the row said, when that is not the name of the check or the group. */
  label?: string;
}

export interface DraftCheck {
  /** How the report names it. */
  what: string;
  name: string;
  group: string | null;
  /** The API's body of a check, without `name` and `service`. */
  fields: Record<string, unknown>;
  pingToken?: string;
  /** The keys of the channels that hear of it. */
  channels: string[];
  /** The keys of the maintenance that covers it. */
  maintenance: string[];
  /** Set when it had a row of its own on a status page. */
  shown?: Showing;
  /** How it differs from the original. Reported only if the check is carried. */
  changes?: string[];
}

export interface DraftChannel {
  key: string;
  what: string;
  name: string;
  /** The API's body of a channel, without `name`, `services` and `allowPrivate`. */
  fields: Record<string, unknown>;
  /** New checks were linked to it by default. */
  isDefault?: boolean;
  changes?: string[];
}

export interface DraftMaintenance {
  /** Several windows may share a key. */
  key: string;
  what: string;
  coversAll?: boolean;
  fields: Omit<HoldInput, 'scope' | 'name'>;
  changes?: string[];
}

/** What an importer read, in kogut's words but unchecked. `planImport` makes a plan of it. */
export interface Draft {
  checks: DraftCheck[];
  channels: DraftChannel[];
  maintenance: DraftMaintenance[];
  /** The groups that had one row for all their members on a status page. */
  shownGroups?: Map<string, Showing>;
  statusPageTitle?: string;
  /** Values that stand for unset environment variables, with the name of each. */
  standIns?: Map<string, string>;
  skipped: Remark[];
  changed: Remark[];
}

/** Thrown by a translation that finds no equivalent in kogut. The message is the reason. */
export class NoEquivalent extends Error {}

/** What `translate` returns, or nothing and a line in `skipped`. */
export function carry<Entry>(skipped: Remark[], what: string, translate: () => Entry | Entry[]): Entry[] {
  try {
    const entries = translate();
    return Array.isArray(entries) ? entries : [entries];
  } catch (error) {
    if (!(error instanceof NoEquivalent)) throw error;
    skipped.push({ what, reason: error.message });
    return [];
  }
}

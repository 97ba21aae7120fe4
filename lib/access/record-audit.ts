import { sql } from 'drizzle-orm';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { storable } from '@/lib/platform/database/storable';
import { auditEntries, projects } from './schema';

export interface AuditEntry {
  /** An email, a caller's name or `kogut.toml`. */
  actor: string;
  /** The operation's name, or one like it. */
  action: string;
  /** The rest of a sentence that begins with the actor, such as `deleted the check "home"`. */
  text: string;
  /** Absent for what concerns the whole installation. */
  projectId?: string | null;
  address?: string | null;
  /** Never a secret. */
  fields?: Record<string, string>;
}

export async function recordAudit(tx: Database, { projectId = null, ...entry }: AuditEntry): Promise<void> {
  await tx.insert(auditEntries).values({
    ...entry,
    actor: storable(entry.actor),
    text: storable(entry.text),
    at: now(),
    projectId,
    project: sql`(select name from ${projects} where id = ${projectId})`,
  });
}

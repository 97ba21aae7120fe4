import { isDeepStrictEqual } from 'node:util';
import { invalidateIncidents } from '@/lib/incidents/invalidate';
import { now } from '@/lib/platform/clock';
import { db } from '@/lib/platform/database/client';
import { SECOND } from '@/lib/platform/duration';
import { measureTraffic } from './measure';
import { findReach, type Reach } from './reach';

const FRESH_FOR_MS = SECOND;

/** Writes an incident's traffic into its row, unless it ended, reopened or was measured again meanwhile. */
export async function recordImpact(reach: Reach): Promise<void> {
  const { id, projectId, resolvedAt, stored, sites } = reach;
  const traffic = await measureTraffic(reach);
  const hasLostItsSites = stored !== null && sites.length === 0 && resolvedAt === null;
  if (!traffic && !hasLostItsSites) return;
  const { count } = await db().$client`
    update incidents
    set impact = nullif(coalesce(impact, '{}') - 'traffic' || ${JSON.stringify(traffic ? { traffic } : {})}::text::jsonb, '{}')
    where id = ${id} and resolved_at is not distinct from ${resolvedAt}::bigint
      and (impact -> 'traffic' ->> 'until')::bigint is not distinct from ${stored?.until ?? null}::bigint`;
  const isSame = isDeepStrictEqual({ ...stored, until: 0 }, { ...traffic, until: 0 });
  if (count > 0 && !isSame) await invalidateIncidents(db(), projectId, [id]);
}

/** For whoever reads an incident: the worker's rounds grow rare as it ages. */
export async function refreshImpact(projectIds: string[], id: string): Promise<void> {
  const reach = await findReach(projectIds, id);
  if (!reach) return;
  const { resolvedAt, stored } = reach;
  const isCurrent =
    stored !== null &&
    (resolvedAt === null ? now() - stored.until < FRESH_FOR_MS : stored.until === resolvedAt);
  if (!isCurrent) await recordImpact(reach);
}

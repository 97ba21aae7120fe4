import { isDeepStrictEqual } from 'node:util';
import { and, eq, isNull } from 'drizzle-orm';
import { newCheck, saveChecks } from '@/lib/checks/define';
import { inputOf, unmasked } from '@/lib/checks/definition';
import { pingTokens } from '@/lib/checks/heartbeats/schema';
import { requireHosts } from '@/lib/checks/hosted/require-hosts';
import { checks } from '@/lib/checks/schema';
import { announceHolds } from '@/lib/holds/announce';
import { findHolds } from '@/lib/holds/find';
import { MOST_HOLDS, type HoldInput } from '@/lib/holds/input';
import { newHold } from '@/lib/holds/rows';
import { holds } from '@/lib/holds/schema';
import { windowAt, type Schedule } from '@/lib/holds/windows';
import { addChannel } from '@/lib/notify/save';
import { channels } from '@/lib/notify/schema';
import { inputOf as channelInputOf, inUseBy } from '@/lib/notify/stored';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalid } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import { hashToken } from '@/lib/platform/secrets';
import { announceServices } from '@/lib/services/announce';
import { ensureServices } from '@/lib/services/ensure';
import { services } from '@/lib/services/schema';
import type { Things } from './contracts';
import type { Remark } from './draft';

/** One import's transaction. Each step returns how many it added. */
export interface Adding {
  tx: Database;
  projectId: string;
  skipped: Remark[];
}

const DIFFERS = 'one of this name exists with other settings, and stays as it is';

const isSame = (stored: unknown, given: unknown) =>
  isDeepStrictEqual(stored, JSON.parse(JSON.stringify(given)));

const liveServices = ({ tx, projectId }: Adding) =>
  tx
    .select()
    .from(services)
    .where(and(eq(services.projectId, projectId), isNull(services.archivedAt)));

export async function addServices(adding: Adding, wanted: Things['services']): Promise<number> {
  const { tx, projectId, skipped } = adding;
  const stored = new Map((await liveServices(adding)).map((service) => [service.name, service]));
  for (const { name, public: isPublic = false } of wanted) {
    if (stored.get(name)?.public === !isPublic)
      skipped.push({
        what: `service "${name}"`,
        reason: `it exists, and stays ${isPublic ? 'private' : 'public'}`,
      });
  }
  const fresh = wanted.filter(({ name }) => !stored.has(name));
  const ids = await ensureServices(
    tx,
    projectId,
    fresh.map(({ name }) => name),
    'panel',
  );
  await tx.$client`
    update services
    set public = coalesce(given.public, false), public_name = given."publicName", "group" = given."group"
    from jsonb_to_recordset(${JSON.stringify(fresh.map((each) => ({ ...each, id: ids.get(each.name) })))}::jsonb)
      as given (id text, public boolean, "publicName" text, "group" text)
    where services.id = given.id`;
  await announceServices(tx, projectId);
  await invalidate(tx, projectId, ['overview', 'services']);
  return ids.size;
}

export async function addChecks(
  { tx, projectId, skipped }: Adding,
  wanted: Things['checks'],
): Promise<number> {
  const inputs = wanted.map(({ input }) => input);
  await requireHosts(tx, projectId, inputs);
  const serviceIds = await ensureServices(
    tx,
    projectId,
    inputs.map(({ service }) => service),
    'panel',
  );
  const stored = await tx
    .select({ serviceId: checks.serviceId, name: checks.name, sealedInput: checks.sealedInput })
    .from(checks)
    .where(and(eq(checks.projectId, projectId), isNull(checks.archivedAt)));
  const byName = new Map(stored.map((check) => [`${check.serviceId}\n${check.name}`, check]));
  const hashes = new Set(
    (await tx.select({ hash: pingTokens.hash }).from(pingTokens)).map(({ hash }) => hash),
  );

  const added = wanted.flatMap(({ input, pingToken }) => {
    const serviceId = serviceIds.get(input.service)!;
    const key = `${serviceId}\n${input.name}`;
    const existing = byName.get(key);
    const hash = pingToken && hashToken(pingToken);
    const skip = (reason: string) =>
      skipped.push({ what: `check "${input.service} / ${input.name}"`, reason });
    if (existing && !isSame(inputOf(existing), input)) skip(DIFFERS);
    else if (existing && hash && !hashes.has(hash)) skip('it exists, and keeps another ping URL');
    else if (!existing && hash && hashes.has(hash)) skip('another heartbeat has its token');
    else if (!existing) {
      const check = newCheck({
        projectId,
        serviceId,
        source: 'panel',
        fileId: null,
        input: unmasked(input, null),
      });
      byName.set(key, check);
      if (hash) hashes.add(hash);
      return [{ check, hash }];
    }
    return [];
  });
  await saveChecks(
    tx,
    added.map(({ check }) => check),
    [],
  );
  const tokens = added.flatMap(({ check, hash }) =>
    hash ? { hash, checkId: check.id, source: 'panel' as const } : [],
  );
  if (tokens.length > 0) await tx.insert(pingTokens).values(tokens);
  return added.length;
}

export async function addChannels(
  { tx, projectId, skipped }: Adding,
  wanted: Things['channels'],
): Promise<number> {
  const stored = await tx
    .select()
    .from(channels)
    .where(inUseBy([projectId]));
  let added = 0;
  for (const input of wanted) {
    const existing = stored.find(({ name }) => name === input.name);
    if (!existing) {
      await addChannel(tx, projectId, input);
      added++;
    } else if (!isSame(channelInputOf(existing), input)) {
      skipped.push({ what: `channel "${input.name}"`, reason: DIFFERS });
    }
  }
  return added;
}

/** By the next window and not the first, which an importer may have counted from the day it ran. */
function isSameHold(stored: Schedule & Pick<HoldInput, 'name' | 'reason'>, given: HoldInput): boolean {
  if ((['name', 'reason', 'repeat'] as const).some((key) => (stored[key] ?? null) !== (given[key] ?? null)))
    return false;
  if (stored.starts === given.starts && stored.ends === given.ends) return true;
  const [one, other] = [windowAt({ ...stored, endedAt: null }, now()), windowAt(given, now())];
  return !!one && !!other && one.starts < other.ends && other.starts < one.ends;
}

export async function addMaintenance(
  adding: Adding,
  wanted: HoldInput[],
  createdBy: string,
): Promise<number> {
  const { tx, projectId, skipped } = adding;
  const current = await findHolds(tx, [projectId], now());
  const stored = current.filter(({ kind, archivedAt }) => kind === 'maintenance' && archivedAt === null);
  const names = new Set((await liveServices(adding)).map(({ name }) => name));
  const unknown = wanted.findIndex(
    ({ scope, name }) => scope !== 'all' && (scope === 'host' || !names.has(name!)),
  );
  if (unknown >= 0) throw invalid(`maintenance.${unknown}.name`, 'is not the name of a service');

  const fresh = wanted.filter(
    (input) => windowAt(input, now()) && !stored.some((hold) => isSameHold(hold, input)),
  );
  for (const { name, reason } of fresh.splice(Math.max(0, MOST_HOLDS - current.length)))
    skipped.push({
      what: `maintenance "${reason ?? ''}" of ${name ?? 'the project'}`,
      reason: `a project has at most ${MOST_HOLDS} silences and maintenance windows`,
    });
  if (fresh.length === 0) return 0;
  await tx
    .insert(holds)
    .values(fresh.map((input) => ({ ...newHold(projectId, 'maintenance', input, 'panel'), createdBy })));
  await announceHolds(tx, projectId);
  return fresh.length;
}

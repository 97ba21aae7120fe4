import { isDeepStrictEqual } from 'node:util';
import { and, eq, inArray, isNull, or, sql } from 'drizzle-orm';
import type { HostRef } from '@/lib/hosts/frames/taker';
import type { Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import { ensureServices } from '@/lib/services/ensure';
import { archived, newCheck, revised, saveChecks, type Definition, type Revision } from '../define';
import { checks } from '../schema';
import type { NewCheck } from '../write-rows';
import type { Declaration } from './queue';
import { commandDeclarations } from './schema';

const keyOf = (serviceId: string, name: string) => `${serviceId}\n${name}`;

async function definitionsOf(tx: Database, host: HostRef, declaration: Declaration) {
  const { projectId, name: from } = host;
  const inputs = declaration.checks.map(({ name, service, everyMs }) => {
    return { kind: 'command' as const, name, service, everyMs, from };
  });
  const names = inputs.map(({ service }) => service);
  const serviceIds = await ensureServices(tx, projectId, names, 'host');
  return new Map(
    inputs.map((input): [string, Definition] => {
      const serviceId = serviceIds.get(input.service)!;
      return [keyOf(serviceId, input.name), { projectId, serviceId, source: 'host', fileId: null, input }];
    }),
  );
}

/** Makes a host's command checks these, except where another check has the name. */
export async function declareCommands(tx: Database, host: HostRef, declaration: Declaration): Promise<void> {
  const [last] = await tx.select().from(commandDeclarations).where(eq(commandDeclarations.hostId, host.id));
  if (last ? last.declaredAt > declaration.ts : declaration.checks.length === 0) return;

  const wanted = await definitionsOf(tx, host, declaration);
  const isOwn = and(eq(checks.source, 'host'), eq(checks.hostName, host.name));
  const names = declaration.checks.map(({ name }) => name);
  const isNamesake = and(isNull(checks.archivedAt), inArray(checks.name, names));
  const stored = await tx
    .select({ check: checks, isOwn: sql<boolean>`${isOwn}` })
    .from(checks)
    .where(and(eq(checks.projectId, host.projectId), or(isOwn, isNamesake)))
    .orderBy(checks.id)
    .for('no key update');
  const byKey = (rows: typeof stored) =>
    new Map(rows.map(({ check }) => [keyOf(check.serviceId, check.name), check]));
  const own = byKey(stored.filter((row) => row.isOwn));
  const taken = byKey(stored.filter((row) => !row.isOwn));

  const added: NewCheck[] = [];
  const revisions: Revision[] = [];
  const conflicts: { name: string; service: string }[] = [];
  for (const [key, definition] of wanted) {
    const { name, service, ...input } = definition.input;
    const check = own.get(key);
    if (taken.has(key)) conflicts.push({ name, service });
    else if (!check) added.push(newCheck(definition));
    else if (check.archivedAt !== null || ('everyMs' in input && check.everyMs !== input.everyMs))
      revisions.push(revised(check, definition));
  }
  for (const [key, check] of own) {
    if (!wanted.has(key) && check.archivedAt === null)
      revisions.push(archived(check, "the check left its agent's file"));
  }
  await saveChecks(tx, added, revisions);

  const set = { declaredAt: declaration.ts, conflicts };
  await tx
    .insert(commandDeclarations)
    .values({ hostId: host.id, ...set })
    .onConflictDoUpdate({ target: commandDeclarations.hostId, set });
  if (!isDeepStrictEqual(conflicts, last?.conflicts ?? []))
    await invalidate(tx, host.projectId, [`host:${host.name}`]);
}

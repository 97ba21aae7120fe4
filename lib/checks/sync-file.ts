import { isDeepStrictEqual } from 'node:util';
import type { Database } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import { ensureServices } from '@/lib/services/ensure';
import { archived, newCheck, revised, saveChecks, type Definition } from './define';
import { inputOf } from './definition';
import { syncFileTokens } from './heartbeats/tokens';
import { requireHosts } from './hosted/require-hosts';
import type { CheckInput, StoredInput } from './input';
import { checks, type Check } from './schema';

interface FileCheck {
  projectId: string;
  fileId: string | null;
  pingToken?: string;
  input: CheckInput;
}

const keyOf = (scope: string, name: string) => `${scope}\n${name}`;

async function withServices(tx: Database, wanted: FileCheck[]): Promise<Definition[]> {
  const definitions: Definition[] = [];
  for (const projectId of new Set(wanted.map((entry) => entry.projectId))) {
    const entries = wanted.filter((entry) => entry.projectId === projectId);
    await requireHosts(
      tx,
      projectId,
      entries.map(({ input }) => input),
    );
    const serviceIds = await ensureServices(
      tx,
      projectId,
      entries.map(({ input }) => input.service),
      'file',
    );
    for (const { fileId, input } of entries) {
      definitions.push({
        projectId,
        fileId,
        input,
        source: 'file',
        serviceId: serviceIds.get(input.service)!,
      });
    }
  }
  return definitions;
}

/** Of several checks with one key, the live one wins, and then the one archived last. */
function indexBy(stored: Check[], keysOf: (check: Check) => string[]): Map<string, Check> {
  const recency = ({ archivedAt }: Check) => archivedAt ?? Number.MAX_SAFE_INTEGER;
  const oldestFirst = stored.toSorted((a, b) => recency(a) - recency(b));
  return new Map(oldestFirst.flatMap((check) => keysOf(check).map((key) => [key, check] as const)));
}

/** Pairs entries with the checks they continue: by id first, so that a name never takes what an id claims. */
function match(definitions: Definition[], stored: Check[]) {
  const pairs = new Map<Definition, Check>();
  const unclaimed = new Set(stored);

  function pairBy(keysOfCheck: (check: Check) => string[], keyOfEntry: (entry: Definition) => string) {
    const index = indexBy(
      [...unclaimed].filter(({ source }) => source !== 'host'),
      keysOfCheck,
    );
    for (const entry of definitions) {
      const check = pairs.has(entry) ? undefined : index.get(keyOfEntry(entry));
      if (check && unclaimed.delete(check)) pairs.set(entry, check);
    }
  }

  pairBy(
    ({ projectId, id, fileId }) => [keyOf(projectId, id), ...(fileId ? [keyOf(projectId, fileId)] : [])],
    ({ projectId, fileId }) => keyOf(projectId, fileId ?? ''),
  );
  pairBy(
    ({ serviceId, name }) => [keyOf(serviceId, name)],
    ({ serviceId, input }) => keyOf(serviceId, input.name),
  );
  return { pairs, others: [...unclaimed].filter(({ archivedAt }) => archivedAt === null) };
}

function assertNamesAreFree(definitions: Definition[], staying: Check[]): void {
  const taken = new Set(staying.map(({ serviceId, name }) => keyOf(serviceId, name)));
  const clash = definitions.find(({ serviceId, input }) => taken.has(keyOf(serviceId, input.name)))?.input;
  if (!clash) return;
  throw new Problem(
    409,
    `service "${clash.service}" has another check named "${clash.name}" outside this file; rename one`,
  );
}

function isUnchanged(check: Check, { fileId, serviceId, input }: Definition): boolean {
  const isInPlace = check.source === 'file' && check.archivedAt === null && check.serviceId === serviceId;
  return (
    isInPlace &&
    check.fileId === fileId &&
    isDeepStrictEqual(inputOf(check), JSON.parse(JSON.stringify(input)))
  );
}

/** Makes the file's checks exactly these. What left the file is archived, and returns with its history. */
export async function syncFileChecks(tx: Database, wanted: FileCheck[]): Promise<void> {
  const definitions = await withServices(tx, wanted);
  const stored = await tx.select().from(checks).orderBy(checks.id).for('no key update');
  const { pairs, others } = match(definitions, stored);
  assertNamesAreFree(
    definitions,
    others.filter(({ source }) => source !== 'file'),
  );

  const added = new Map(definitions.flatMap((entry) => (pairs.has(entry) ? [] : [[entry, newCheck(entry)]])));
  const changed = [...pairs].flatMap(([entry, check]) =>
    isUnchanged(check, entry) ? [] : [revised(check, entry)],
  );
  const gone = others
    .filter(({ source }) => source === 'file')
    .map((check) => archived(check, 'the check left kogut.toml'));
  await saveChecks(tx, [...added.values()], [...changed, ...gone]);

  const tokens = new Map<StoredInput, string | undefined>(
    wanted.map(({ input, pingToken }) => [input, pingToken]),
  );
  await syncFileTokens(
    tx,
    [...pairs, ...added].flatMap(([{ input }, { id }]) => {
      const token = tokens.get(input);
      return token ? [{ checkId: id, token }] : [];
    }),
  );
}

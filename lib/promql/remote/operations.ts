import { eq } from 'drizzle-orm';
import { db, lock, transaction, type Database } from '@/lib/platform/database/client';
import { notFound, ownedByFile, Problem } from '@/lib/platform/http/problem';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { MASK } from '@/lib/probes/kind';
import { forgetSilence, SourceError } from './ask';
import {
  getMetricsSource,
  removeMetricsSource,
  setMetricsSource,
  testMetricsSource,
  type MetricsSourceFields,
  type MetricsSourceRow,
} from './contracts';
import { fetchMetricNames } from './fetch-lists';
import { metricsSources } from './schema';
import {
  archiveMetricsSources,
  findMetricsSource,
  readMetricsSources,
  saveMetricsSource,
  SOURCES_LOCK,
  type MetricsSource,
} from './stored';

function rowOf(stored: MetricsSource): MetricsSourceRow {
  const { projectId, url, allowPrivate, token, username, password, headers, source } = stored;
  return {
    project: projectId,
    url,
    allowPrivate,
    authentication: token ? 'bearer' : username || password ? 'basic' : 'none',
    headerNames: Object.keys(headers ?? {}),
    managed: source === 'file',
  };
}

/** Secrets never follow to another URL, and a new kind of credential replaces the other. */
function withKeptSecrets(given: MetricsSourceFields, stored?: MetricsSource): MetricsSourceFields {
  const kept = stored?.url === given.url ? stored : undefined;
  const basic = given.token ? undefined : kept;
  const keptHeaders = new Map(Object.entries(kept?.headers ?? {}));
  const headers = Object.entries(given.headers ?? kept?.headers ?? {}).flatMap(([name, typed]) => {
    const value = typed === MASK ? keptHeaders.get(name) : typed;
    return value === undefined ? [] : [[name, value] as const];
  });
  return {
    ...given,
    token: given.token ?? (given.username || given.password ? null : kept?.token),
    username: given.username ?? basic?.username,
    password: given.password ?? basic?.password,
    headers: Object.fromEntries(headers),
  };
}

async function lockEditable(tx: Database, projectId: string) {
  await lock(tx, SOURCES_LOCK);
  const stored = await findMetricsSource(projectId, tx);
  if (stored?.source === 'file') throw ownedByFile('metrics source');
  return stored;
}

export const metricsSourceOperations: Operation[] = [
  implement(getMetricsSource, async (_input, { projectIds }) => ({
    sources: (await readMetricsSources(db(), projectIds)).map(rowOf),
  })),

  implement(setMetricsSource, ({ body }, { projectId }) =>
    transaction(async (tx) => {
      const fields = withKeptSecrets(body, await lockEditable(tx, projectId));
      await saveMetricsSource(tx, { ...fields, projectId }, 'panel');
      return rowOf((await findMetricsSource(projectId, tx))!);
    }),
  ),

  implement(removeMetricsSource, (_input, { projectId }) =>
    transaction(async (tx) => {
      await lockEditable(tx, projectId);
      await archiveMetricsSources(tx, eq(metricsSources.projectId, projectId));
    }),
  ),

  implement(testMetricsSource, async (_input, { projectId, request }) => {
    const source = await findMetricsSource(projectId);
    if (!source) throw notFound('metrics source');
    forgetSilence(source);
    const miss = (message: string) => {
      throw new SourceError(message);
    };
    try {
      return { metrics: (await fetchMetricNames(source, { signal: request.signal, miss })).length };
    } catch (error) {
      throw error instanceof SourceError ? new Problem(502, error.message) : error;
    }
  }),
];

import { text } from 'node:stream/consumers';
import { DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import { commitStates } from '@/lib/checks/commit-states';
import { addCheck } from '@/lib/checks/edit';
import { requireCheck } from '@/lib/checks/find';
import { checkInput } from '@/lib/checks/input';
import { applyRun, stateOf } from '@/lib/checks/state';
import { now } from '@/lib/platform/clock';
import { db, transaction } from '@/lib/platform/database/client';
import { reconcile } from '../support/reconcile';
import { startServer } from '../support/servers';

export const PROJECT = DEFAULT_PROJECT_ID;

export const bodyOf = (name, target, fields = {}) => ({
  name,
  service: name,
  kind: 'http',
  target,
  everyMs: 1000,
  ...fields,
});

export const inputOf = (name, fields = {}) => checkInput.parse(bodyOf(name, 'http://127.0.0.1:1/', fields));
export const add = (name, fields) => transaction((tx) => addCheck(tx, PROJECT, inputOf(name, fields)));
export const rowOf = (id) => requireCheck([PROJECT], id);

export const runOf = (status, fields = {}) => ({
  ts: now(),
  status,
  latencyMs: 1,
  detail: status,
  cutOff: false,
  ...fields,
});

/** Commits a run's outcome as a worker would. Returns the ids that were outdated. */
export function report(row, run) {
  const update = { id: row.id, revision: row.revision, ...applyRun(stateOf(row), run) };
  return transaction((tx) => commitStates(tx, [update]));
}

export async function firingAlerts() {
  await reconcile();
  const rows = await db().$client`select severity, title from alerts where cleared_at is null order by title`;
  return rows.map(({ severity, title }) => `${severity}: ${title}`);
}

/** A server that records its requests and answers with the next of `script`, or else with `status`. */
export async function startTarget(host = undefined) {
  const target = { status: 200, script: [], requests: [] };
  const server = await startServer(async (request, response) => {
    target.requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(target.script.shift() ?? target.status).end();
  }, host);
  return Object.assign(target, server);
}

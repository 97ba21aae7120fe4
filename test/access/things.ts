import { compressSync } from 'snappy';
import { expect } from 'vitest';
import { markDeploy } from '@/lib/changes/mark';
import { proposeDraft } from '@/lib/checks/drafts/propose';
import { findHost } from '@/lib/hosts/find';
import { applyAlerts } from '@/lib/incidents/alerts';
import { db } from '@/lib/platform/database/client';
import { storeLines } from '../logs/send';
import { reconcile } from '../support/reconcile';
import { encodeWrite, WRITE_HEADERS } from '../support/remote-write';
import { newSpanId, span, storeTestSpans } from '../traces/support';
import { bulletinBody, channelBody, checkBody, holdBody, newName, ruleBody } from './routes';

/** In the name of everything that is made outside `default`. */
export const MARK = 'foreign';

/** Makes things of each kind that a route can name. Checks and channels aim at `target`. */
export function thingsIn(kogut, target) {
  const incidents = {};

  async function created(path, body, project = 'default') {
    const answer = await kogut.admin.post(`${path}?project=${project}`, body);
    expect(answer.status, JSON.stringify(answer.body)).toBe(201);
    return answer.body;
  }

  async function openIncident(projectId, title) {
    const alert = { severity: 'critical', title, detail: null, serviceId: null, checkId: null };
    await applyAlerts(db(), [{ projectId, key: 'test', at: Date.now(), alert }]);
    await reconcile();
    return (await kogut.admin.get(`/api/v1/incidents?project=${projectId}`)).body.incidents[0].id;
  }

  /** A failed request and a log line of a service, and a sample of a metric, all under one name. */
  async function sendSignals(project, name, value = 1) {
    await storeTestSpans(project, [span({ service: name, failed: true })]);
    await storeLines(project, [{ service: name, body: `${name} is busy` }]);
    const series = {
      labels: { __name__: `${name}_jobs`, [name]: name },
      samples: [[Date.now() - 1000, value]],
    };
    const { status } = await fetch(`${kogut.web.nextUrl()}/prometheus/api/v1/write`, {
      method: 'POST',
      headers: { ...WRITE_HEADERS, ...(await kogut.token('agent', project)).credentials },
      body: compressSync(encodeWrite([series], [{ type: 2, name: `${name}_jobs`, help: name }])),
    });
    expect(status).toBe(204);
  }

  /** Makes a thing in a project, and returns what a path calls it. */
  async function make(kind, project) {
    const name = newName(project === 'default' ? 'own' : MARK);
    if (kind === 'list') return 'pages';
    if (kind === 'incident') return (incidents[project] ??= await openIncident(project, `${name} is down`));
    if (kind === 'draft') return (await proposeDraft(project, name, checkBody(target, name))).id;
    if (kind === 'deploy') return (await markDeploy(project, { service: name, version: name })).id;
    if (kind === 'script error') {
      const { domain } = await created('/api/v1/sites', { domain: `${name}.test` }, project);
      await db().$client`
      insert into error_groups (id, site_id, message, first_seen, last_seen)
      select ${name}, id, ${name}, 0, 0 from sites where domain = ${domain}`;
      return name;
    }
    if (kind === 'trace') {
      // A 64-bit id, which names both the trace and its span.
      const id = newSpanId();
      await storeTestSpans(project, [
        span({ service: name, traceId: id.padStart(32, '0'), id, failed: true }),
      ]);
      return id;
    }
    if (kind === 'subscriber') {
      await db().$client`insert into subscribers values (${name}, ${`${name}@acme.test`}, 0, 0)`;
      return name;
    }
    if (kind === 'user')
      return (
        await created('/api/v1/users', { email: `${newName('person')}@acme.test`, role: 'viewer' }, project)
      ).id;
    if (kind === 'service account' || kind === 'service key') {
      const path = '/api/v1/service-accounts';
      const { id } = await created(path, { name: newName('robot'), role: 'viewer' }, project);
      return kind === 'service key' ? (await created(`${path}/${id}/keys`, {}, project)).id : id;
    }
    if (kind === 'project') return (await created('/api/v1/projects', { name: `spare-${name}` }, project)).id;
    if (kind === 'token')
      return (await created('/api/v1/tokens', { scope: 'read', label: name, project }, project)).id;
    if (kind === 'channel')
      return (await created('/api/v1/channels', channelBody(target, name), project)).name;
    if (kind === 'pin')
      return (await created('/api/v1/pins', { service: name, title: name, query: 'up' }, project)).id;
    if (kind === 'host') return (await created('/api/v1/hosts', { name }, project)).name;
    if (kind === 'site') return (await created('/api/v1/sites', { domain: `${name}.test` }, project)).domain;
    if (kind === 'host id') return (await findHost([project], await make('host', project))).id;
    if (kind === 'rule') return (await created('/api/v1/rules', { ...ruleBody(), name }, project)).id;
    if (kind === 'silence')
      return (await created('/api/v1/silences', { ...holdBody(), reason: name }, project)).id;
    if (kind === 'maintenance')
      return (await created('/api/v1/maintenance', { ...holdBody(), reason: name }, project)).id;
    if (kind === 'bulletin' || kind === 'update') {
      const path = '/api/v1/status-page/incidents';
      const { id } = await created(path, { ...bulletinBody(), title: name }, project);
      const update = { status: 'resolved', text: 'Over' };
      return kind === 'bulletin' ? id : (await created(`${path}/${id}/updates`, update, project)).id;
    }
    if (kind === 'heartbeat')
      return (await created('/api/v1/checks', { kind, name, service: name, everyMs: 60_000 }, project)).id;
    const check = kind && (await created('/api/v1/checks', checkBody(target, name), project));
    return kind === 'service' ? name : check?.id;
  }

  return { created, make, sendSignals };
}

import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';

const resource = (name, kind) => ({ name, kind, namespaced: true, verbs: ['get', 'list'] });
const GROUPS = {
  v1: [resource('secrets', 'Secret'), resource('configmaps', 'ConfigMap'), resource('services', 'Service')],
  'apps/v1': [resource('deployments', 'Deployment')],
  'batch/v1': [resource('jobs', 'Job')],
};

function discovery(path) {
  if (path === '/version') return { major: '1', minor: '33', gitVersion: 'v1.33.0' };
  if (path === '/api') return { kind: 'APIVersions', versions: ['v1'] };
  if (path === '/apis') {
    const groups = ['apps', 'batch'].map((name) => ({
      name,
      versions: [{ groupVersion: `${name}/v1`, version: 'v1' }],
    }));
    return { kind: 'APIGroupList', groups };
  }
  const groupVersion = path.replace(/^\/apis?\//, '');
  return GROUPS[groupVersion] && { kind: 'APIResourceList', groupVersion, resources: GROUPS[groupVersion] };
}

/** As much of Kubernetes's API as Helm needs to look up `secrets`. Writes a kubeconfig that leads to it. */
export async function startKubernetesApi(kubeconfig) {
  const secrets = new Map();
  const server = createServer((request, response) => {
    const [path] = request.url.split('?');
    const found = discovery(path) ?? secrets.get(/\/secrets\/(.+)/.exec(path)?.[1]);
    const missing = { apiVersion: 'v1', kind: 'Status', status: 'Failure', reason: 'NotFound', code: 404 };
    response.writeHead(found ? 200 : 404, { 'content-type': 'application/json' });
    response.end(JSON.stringify(found ?? missing));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const config = {
    clusters: [{ name: 'test', cluster: { server: `http://127.0.0.1:${server.address().port}` } }],
    contexts: [{ name: 'test', context: { cluster: 'test' } }],
    'current-context': 'test',
  };
  writeFileSync(kubeconfig, JSON.stringify(config), { mode: 0o600 });
  return { secrets, stop: () => once(server.close(), 'close') };
}

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { createDatabase } from '../support/database';
import { createFolder, ROOT, spawnKogut, startKogut, startProgram } from '../support/process';
import { startKubernetesApi } from './kubernetes-api';

const folder = createFolder();
const kubeconfig = join(folder.path, 'kubeconfig');
const DESCRIPTION = 'Zażółć "quoted" \\ <b> ${HOME}';
const keyIn = (name, key, description) => ({ keySecret: { name, key }, description });
const VALUES = {
  image: 'registry.acme.test/kogut:1',
  url: 'https://kogut.acme.test',
  config: '[server]\ntrusted_proxies = ["10.0.0.0/8"]\n[[project]]\nname = "shop"',
  serviceAccounts: [
    { name: 'claude-agent', role: 'Viewer', apiKeys: [keyIn('agents', 'claude', DESCRIPTION)] },
    {
      name: 'ci',
      role: 'editor',
      projects: ['shop'],
      apiKeys: [keyIn('agents', 'ci'), keyIn('spare', 'key')],
    },
  ],
};

let cluster;
beforeAll(async () => void (cluster = await startKubernetesApi(kubeconfig)));
beforeEach(() => cluster.secrets.clear());
afterAll(() => cluster.stop().finally(folder.remove));

function helm(args, values) {
  const env = { KUBECONFIG: kubeconfig, HOME: folder.path };
  const input = JSON.stringify({ ...VALUES, ...values });
  return startProgram(['helm', ...args, join(ROOT, 'deploy/helm'), '--values=-'], { env, input }).ended;
}

/** The chart's objects by `KIND/NAME`. Throws what Helm refuses. */
async function render(values, flags = ['--dry-run=server', '--disable-openapi-validation']) {
  const { code, stdout, stderr } = await helm(['template', 'kogut', ...flags], values);
  if (code !== 0) throw new Error(stderr);
  const objects = parseAllDocuments(stdout).map((document) => document.toJS());
  return Object.fromEntries(objects.map((object) => [`${object.kind}/${object.metadata.name}`, object]));
}

const secretsOf = (objects) => Object.values(objects).filter(({ kind }) => kind === 'Secret');

function install(objects) {
  for (const secret of secretsOf(objects)) {
    const installed = structuredClone(secret);
    installed.metadata.labels['app.kubernetes.io/managed-by'] = 'Helm';
    installed.metadata.annotations['meta.helm.sh/release-name'] = 'kogut';
    installed.metadata.annotations['meta.helm.sh/release-namespace'] = 'default';
    cluster.secrets.set(secret.metadata.name, installed);
  }
}

function createSecret(name, key, value) {
  cluster.secrets.set(name, {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name },
    data: { [key]: btoa(value) },
  });
}

const readSecret = ({ name, key }) => atob(cluster.secrets.get(name).data[key]);

test('the chart passes lint, and its ingress leads each host to web', async () => {
  const ingress = { enabled: true, extraHosts: ['status.acme.test'], tlsSecretName: 'tls' };
  expect(await helm(['lint', '--strict'], { ingress })).toMatchObject({ code: 0 });
  const objects = await render({ ingress }, []);
  const { rules, tls } = objects['Ingress/kogut'].spec;
  expect(tls[0].hosts).toEqual(['kogut.acme.test', 'status.acme.test']);
  expect(rules.map(({ host }) => host)).toEqual(tls[0].hosts);
  const service = objects[`Service/${rules[0].http.paths[0].backend.service.name}`];
  expect(objects['Deployment/kogut-web'].spec.template.metadata.labels).toEqual(service.spec.selector);
  expect(objects['Job/kogut-migrate'].spec.template.spec.containers[0].args).toEqual(['migrate']);
});

test("the worker's file is valid, and a generated key signs its account in", async () => {
  const objects = await render();
  install(objects);
  const database = await createDatabase();
  onTestFinished(database.drop);
  createSecret('kogut-database', 'url', database.url);
  const variables = objects['Deployment/kogut-worker'].spec.template.spec.containers[0].env;
  const env = Object.fromEntries(
    variables.map(({ name, value, valueFrom }) => [name, value ?? readSecret(valueFrom.secretKeyRef)]),
  );
  const file = join(folder.path, 'kogut.toml');
  writeFileSync(file, objects['ConfigMap/kogut-config'].data['kogut.toml']);
  expect(await spawnKogut(['validate', file], { env }).ended).toMatchObject({ code: 0 });

  const kogut = await startKogut({ args: ['--config', file], env });
  onTestFinished(() => kogut.stop());
  const headers = { authorization: `Bearer ${readSecret({ name: 'agents', key: 'claude' })}` };
  const statusOf = async (path) => (await fetch(`${kogut.url}/api/v1/${path}`, { headers })).status;
  await expect.poll(() => statusOf('services')).toBe(200);
  expect(await statusOf('users')).toBe(403);
});

test('an upgrade keeps what was generated, and adds a new key beside it', async () => {
  const first = await render();
  const values = secretsOf(first).flatMap(({ data }) => Object.values(data));
  expect(new Set(values).size).toBe(4);
  install(first);
  const added = { name: 'late', role: 'viewer', apiKeys: [keyIn('agents', 'late')] };
  const second = await render({ serviceAccounts: [added, ...VALUES.serviceAccounts] });
  expect(secretsOf(second)).toMatchObject(secretsOf(first).map(({ data }) => ({ data })));
  expect(atob(second['Secret/agents'].data.late)).toMatch(/^kg_\w{48}$/);
});

test('a Secret that the user made is left alone, and must have the key', async () => {
  createSecret('spare', 'key', 'chosen by the user');
  expect(await render()).not.toHaveProperty(['Secret/spare']);
  createSecret('spare', 'other', 'chosen by the user');
  await expect(render()).rejects.toThrow('the Secret spare exists without the key key');
  expect(secretsOf(await render({ generateSecrets: false }))).toEqual([]);
});

test('missing and misspelled values are named', async () => {
  await expect(render({ image: '' })).rejects.toThrow('set image');
  await expect(render({ url: '' })).rejects.toThrow('set url');
  const misspelled = { name: 'ci', role: 'viewer', project: ['shop'] };
  await expect(render({ serviceAccounts: [misspelled] })).rejects.toThrow('project');
});

import { randomUUID } from 'node:crypto';
import { createProject, createToken } from '@/lib/access/contracts';
import { addHost } from '@/lib/hosts/contracts';
import { SECOND } from '@/lib/platform/duration';
import { callApi } from '@/lib/platform/operations/client';
import { factsOf } from '../hosts/samples';
import { exportsOf } from './otlp';
import type { Recording } from './recording';

/** A running kogut, and an admin's session. */
export interface Admin {
  baseUrl: string;
  headers: Record<string, string>;
}

/** Keeps what a fast clock sent out of the future. */
const AGE_MS = 5 * SECOND;

async function post({ baseUrl }: Admin, token: string, path: string, body: object): Promise<void> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  const answer = await fetch(baseUrl + path, { method: 'POST', headers, body: JSON.stringify(body) });
  const said = await answer.text();
  if (!answer.ok || said.includes('partialSuccess')) throw new Error(`${path} answered ${said}`);
}

/** Sends a recording into a project of its own, as if it had just ended. */
export async function replay(admin: Admin, recording: Recording) {
  const { id: project } = await callApi(
    createProject,
    { body: { name: `case-${randomUUID().slice(0, 8)}` } },
    admin,
  );
  const tokenFor = async (scope: 'agent' | 'deploy') =>
    (await callApi(createToken, { body: { scope, label: scope, project } }, admin)).token;
  const from = Date.now() - AGE_MS - recording.durationMs;

  for (const { name, samples } of recording.hosts ?? []) {
    const { token } = await callApi(addHost, { body: { name } }, { ...admin, project });
    const facts = { type: 'facts', ageMs: 0, data: factsOf(name, samples[1]![0] - samples[0]![0]) };
    const frames = samples.map(([at, data]) => ({ type: 'sample', ageMs: Date.now() - from - at, data }));
    await post(admin, token, '/agent/v1/frames', { id: randomUUID(), frames: [facts, ...frames] });
  }
  const [sender, deployer] = [await tokenFor('agent'), await tokenFor('deploy')];
  for (const { path, body } of exportsOf(recording, from)) await post(admin, sender, path, body);
  for (const [at, service, version] of recording.deploys)
    await post(admin, deployer, '/api/deploys', { service, version, ts: Math.round(from + at) });
  return { project, window: { from, to: from + recording.durationMs } };
}

import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { listen } from '@/cli/listen';
import { SECOND } from '@/lib/platform/duration';
import { startDocker } from '@/test/agent/docker-server';
import { createAuthority, createCertificate } from '@/test/support/certificates';
import { createFolder, ROOT, startProgram } from '@/test/support/process';
import { readUsage } from './checks/usage';

const BUILT = join(ROOT, 'public/client');
const STEADY_MS = Number(process.argv[3] ?? 60) * SECOND;
const SAMPLES_AN_HOUR = 360;
/** Shortens the wait for the next beat, so that an hour's samples take seconds. */
const HURRY = `const wait = setTimeout;
globalThis.setTimeout = (run, ms, ...rest) => wait(run, ms > 8000 && ms <= 10000 ? 20 : ms, ...rest);`;

/** The served file, started as the unit does or by hand, on this machine and twenty stand-in containers. */
async function measure(isOutage: boolean, isUnit: boolean) {
  const folder = createFolder();
  const docker = await startDocker(join(folder.path, 'docker.sock'));
  for (let index = 0; index < 20; index++) docker.add(`app-${index}`);
  const beats = () => docker.requests.filter((url) => url.startsWith('/containers/json')).length;
  let isAway = isOutage;
  const authority = createAuthority();
  writeFileSync(join(folder.path, 'ca.pem'), authority.cert);
  const kogut = createServer(createCertificate({ issuer: authority }), (request, response) => {
    if (request.method === 'POST')
      request.resume().on('end', () => response.writeHead(isAway ? 503 : 204).end());
  });
  const url = `https://127.0.0.1:${await listen(kogut, { host: '127.0.0.1', port: 0 })}`;
  writeFileSync(
    join(folder.path, 'agent.toml'),
    `url = "${url}"\ntoken = "bth_a"\nsockets = "${docker.socket}"`,
  );
  writeFileSync(join(folder.path, 'hurry.cjs'), isOutage ? HURRY : '');
  const flags = /NODE_FLAGS='(.*)'/
    .exec(readFileSync(join(BUILT, 'install-agent.sh'), 'utf8'))![1]!
    .split(' ');
  const node = [
    process.env.CLIENT_NODE ?? process.execPath,
    ...(isUnit ? flags : []),
    '--require=./hurry.cjs',
  ];
  const agent = startProgram([...node, join(BUILT, 'kogut-agent.mjs'), '--config=agent.toml'], {
    cwd: folder.path,
    env: { NODE_EXTRA_CA_CERTS: 'ca.pem', ...(isUnit && { MALLOC_ARENA_MAX: '1' }) },
  });
  const cpuMs = () => readUsage([{ pid: agent.pid, title: 'agent' }]).cpuMs.get('agent')!;
  const megabytes = (key: string) =>
    Math.round(
      Number(RegExp(`${key}:\\s+(\\d+)`).exec(readFileSync(`/proc/${agent.pid}/status`, 'utf8'))![1]) *
        0.001024,
    );
  try {
    await agent.waitFor(/reports to/);
    await delay(3 * SECOND);
    const before = { cpuMs: cpuMs(), beats: beats() };
    if (!isOutage) await delay(STEADY_MS);
    while (isOutage && beats() < SAMPLES_AN_HOUR) await delay(100);
    const percent = (cpuMs() - before.cpuMs) / (beats() - before.beats) / 100;
    const memory = megabytes('VmRSS');
    isAway = false;
    if (isOutage) await agent.waitFor(/delivery: works again/).then(() => delay(2 * SECOND));
    return { 'RSS, MB': memory, 'peak RSS, MB': megabytes('VmHWM'), '% of a core': +percent.toFixed(2) };
  } finally {
    await agent.stop('SIGKILL');
    await docker.stop();
    kogut.close().closeAllConnections();
    folder.remove();
  }
}

export default async function benchAgent(): Promise<void> {
  const cases = [true, false].flatMap((isUnit) =>
    [false, true].map(async (isOutage) => ({
      started: isUnit ? 'as the unit' : 'by hand',
      load: isOutage ? 'an hour buffered, then delivered' : 'steady',
      ...(await measure(isOutage, isUnit)),
    })),
  );
  console.table(await Promise.all(cases));
}

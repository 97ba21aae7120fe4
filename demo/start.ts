import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { claimDataDirectory, keptSecret, writePrivateFile } from '@/cli/data-directory';
import { localUrl, probePort } from '@/cli/listen';
import { choosePort, startPostgres } from '@/cli/postgres/server';
import { launchPart } from '@/cli/start';
import { supervise } from '@/cli/supervise';
import type { Running } from '@/lib/platform/running';
import { configOf } from './config';
import { createThrowawayFolder } from './folder';
import { launch } from './launch';
import { startShop, type Keep } from './live/start';
import {
  BANK,
  EMAIL,
  HISTORY_DAYS,
  LOOPBACK,
  SERVICES,
  shopUrlOf,
  TELEMETRY_HOURS,
  type Plan,
  type Tokens,
} from './plan';
import { createShopDatabase } from './shop/database';

const POSTGRES_SETTINGS = { shared_preload_libraries: 'pg_stat_statements', fsync: 'off' };

/** Nothing of a real installation may reach the demo's processes. */
function forgetInstallation(): void {
  for (const name of Object.keys(process.env)) {
    if (/^(KOGUT_|DATABASE_|OTEL_|PG[A-Z]|NODE_USE_ENV_PROXY$)/.test(name)) delete process.env[name];
  }
}

async function choosePorts(): Promise<Plan['ports']> {
  const peers = [...SERVICES, BANK];
  const ports = new Set<number>();
  while (ports.size < peers.length) ports.add(await choosePort());
  return Object.fromEntries([...ports].map((port, index) => [peers[index], port])) as Plan['ports'];
}

/** In a process of its own, which may set its clock and gives its memory back. */
async function fillDatabase(plan: Plan, signal: AbortSignal): Promise<Tokens> {
  const { child, ready } = launch('demo-history.js', plan, { youngHeapMib: 64 });
  try {
    const [[tokens]] = (await Promise.all([once(child, 'message', { signal }), ready])) as [[Tokens], void];
    return tokens;
  } finally {
    child.kill('SIGKILL');
  }
}

const greeting = (plan: Plan, switchesUrl: string) => `
The demo is ready.

  Panel:     ${plan.kogutUrl}
  Email:     ${EMAIL}
  Password:  ${plan.password}
  Shop:      ${shopUrlOf(plan)}
  Switches:  ${switchesUrl}

All that is dated before now is generated: ${HISTORY_DAYS} days of history, and ${TELEMETRY_HOURS} hours of traces and logs.
From now on kogut measures the running shop, whose visitors are simulated.
Ctrl-C ends the demo and removes its data.
`;

async function startParts(wantedPort: number, signal: AbortSignal, keep: Keep): Promise<void> {
  const address = { host: LOOPBACK, port: await probePort({ host: LOOPBACK, port: wantedPort }) };
  const folder = keep(createThrowawayFolder()).path;
  // Unclaimed, its database would look like a leftover to `kogut backup`, which would stop it.
  const claim = await claimDataDirectory(folder);
  if (claim) keep(claim);
  // Away from the user's .env and kogut.toml.
  process.chdir(folder);
  console.log(`Generating history in ${folder}…`);
  const postgres = keep(await startPostgres(folder, POSTGRES_SETTINGS));
  const plan: Plan = {
    folder,
    kogutUrl: localUrl(address),
    shopDatabaseUrl: await createShopDatabase(postgres.url),
    ports: await choosePorts(),
    password: randomBytes(8).toString('hex'),
    pingToken: randomBytes(16).toString('hex'),
  };
  // Each is set, since Next.js would fill a gap from a .env beside the package.
  Object.assign(process.env, {
    DATABASE_URL: postgres.url,
    DATABASE_DIRECT_URL: postgres.url,
    KOGUT_SECRET: keptSecret(folder, 'secret'),
    KOGUT_PUBLIC_URL: plan.kogutUrl,
  });
  const config = join(folder, 'kogut.toml');
  writePrivateFile(config, configOf(plan));
  const tokens = await fillDatabase(plan, signal);

  keep(await supervise('web', () => launchPart({ name: 'web', options: address })));
  signal.throwIfAborted();
  // Before the worker, whose first checks would otherwise find the shop down.
  const switchesUrl = await startShop(plan, tokens, keep);
  signal.throwIfAborted();
  keep(await supervise('worker', () => launchPart({ name: 'worker', options: { configPath: config } })));
  console.log(greeting(plan, switchesUrl));
}

/** `kogut demo`: this process supervises kogut and the shop, and plays the shop's surroundings. */
export async function startDemo(port: number, signal: AbortSignal): Promise<Running> {
  process.title = 'kogut demo';
  forgetInstallation();
  const parts: Running[] = [];
  async function stop() {
    for (const part of parts.reverse()) await part.stop();
  }
  try {
    await startParts(port, signal, (part) => (parts.push(part), part));
  } catch (error) {
    await stop();
    throw error;
  }
  return { stop };
}

import { join } from 'node:path';
import { stringify } from 'smol-toml';
import { writePrivateFile } from '@/cli/data-directory';
import { supervise } from '@/cli/supervise';
import { MINUTE } from '@/lib/platform/duration';
import { log } from '@/lib/platform/log';
import type { Running } from '@/lib/platform/running';
import { launch } from '../launch';
import { BANK, SERVICES, urlOf, type Plan, type Tokens } from '../plan';
import { connectShop } from '../shop/database';
import { around } from '../shop/kit';
import { randomRequest, REQUEST_EVERY_MS } from '../shop/requests';
import { BANK_MS } from '../shop/routes';
import { defineFaults } from '../switches/faults';
import { answerSwitches } from '../switches/answer';
import { startBackups } from './backup';
import { createFleet } from './fleet';
import { send } from './send';
import { serveOnLoopback } from './serve';
import { startVisitors } from './visitors';

const DEPLOY_EVERY_MS = 30 * MINUTE;

export type Keep = <T extends Running>(running: T) => T;

function every(pauseMs: number, act: () => void): Running {
  const timer = setInterval(act, pauseMs);
  return { stop: () => Promise.resolve(clearInterval(timer)) };
}

function startAgent({ folder, kogutUrl }: Plan, token: string): Promise<Running> {
  const path = join(folder, 'agent.toml');
  writePrivateFile(path, stringify({ url: kogutUrl, token, sockets: [] }));
  return supervise('agent', () => launch('kogut.js', null, { args: ['agent', '--config', path] }));
}

/** Starts the shop and all that acts on it, hands each part to `keep`, and returns the switches' address. */
export async function startShop(plan: Plan, tokens: Tokens, keep: Keep): Promise<string> {
  keep(
    await serveOnLoopback(plan.ports[BANK], (_, outgoing) => {
      setTimeout(() => outgoing.end('true'), around(BANK_MS, Math.random));
    }),
  );
  const fleet = keep(createFleet(plan, tokens));
  const starts = [...SERVICES.map(fleet.start), startAgent(plan, tokens.host).then(keep)];
  // All must have settled before any is stopped.
  await Promise.allSettled(starts);
  await Promise.all(starts);

  const sql = connectShop(plan.shopDatabaseUrl);
  keep({ stop: () => sql.end({ timeout: 1 }) });
  const backups = keep(startBackups(plan, sql));
  keep(startVisitors(plan));
  keep(
    every(REQUEST_EVERY_MS, () => {
      const [method, path] = randomRequest(Math.random);
      send(method, urlOf(plan, 'storefront') + path);
    }),
  );
  keep(
    every(DEPLOY_EVERY_MS, () => {
      fleet
        .inTurn(() => fleet.deploy('storefront'))
        .catch((err: unknown) => log.warn({ err }, 'a deploy of the demo failed'));
    }),
  );
  const faults = defineFaults({ fleet, sql, backups });
  return keep(await serveOnLoopback(0, answerSwitches(plan, faults, fleet))).url;
}

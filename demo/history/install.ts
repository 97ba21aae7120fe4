import { DEFAULT_PROJECT_ID } from '@/lib/access/contracts';
import { hashPassword } from '@/lib/access/passwords';
import { addToken } from '@/lib/access/tokens';
import { addUser } from '@/lib/access/users';
import { applyConfig } from '@/lib/config/apply';
import { parseConfig } from '@/lib/config/parse';
import { issueHostToken } from '@/lib/hosts/save';
import { db, transaction } from '@/lib/platform/database/client';
import { configOf } from '../config';
import { EMAIL, HOST, type Plan, type Tokens } from '../plan';

/** Does what the shop's team would have done at `since`. */
export async function install(plan: Plan, since: number, config = configOf(plan)): Promise<Tokens> {
  const parsed = parseConfig(config, {});
  if (parsed.faults) throw new Error(`the demo's kogut.toml is wrong: ${JSON.stringify(parsed.faults)}`);
  await transaction((tx) => applyConfig(tx, parsed.config));
  // The heartbeat stays new, or its first ping would be weeks late.
  await db().$client`update checks set created_at = ${since} where kind <> 'heartbeat'`;
  for (const table of ['services', 'sites', 'hosts'])
    await db().$client`update ${db().$client(table)} set created_at = ${since}`;

  await addUser(db(), { email: EMAIL, role: 'admin', passwordHash: await hashPassword(plan.password) });
  const projectId = DEFAULT_PROJECT_ID;
  return {
    telemetry: (await addToken(db(), { scope: 'agent', label: "The shop's telemetry", projectId })).token,
    deploy: (await addToken(db(), { scope: 'deploy', label: "The shop's deploys", projectId })).token,
    host: (await issueHostToken(projectId, HOST)).token,
  };
}

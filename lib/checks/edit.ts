import { isUniqueViolation, type Database } from '@/lib/platform/database/client';
import { invalid } from '@/lib/platform/http/problem';
import { ensureServices } from '@/lib/services/ensure';
import { newCheck, revised, saveChecks, type Definition } from './define';
import { inputOf, unmasked } from './definition';
import { lockPanelCheck } from './find';
import { requireHosts } from './hosted/require-hosts';
import type { CheckInput } from './input';

async function inPanel(tx: Database, projectId: string, input: CheckInput): Promise<Definition> {
  await requireHosts(tx, projectId, [input]);
  const serviceIds = await ensureServices(tx, projectId, [input.service], 'panel');
  return { projectId, serviceId: serviceIds.get(input.service)!, source: 'panel', fileId: null, input };
}

export const takenName = ({ service, name }: CheckInput) =>
  invalid('name', `service "${service}" already has a check named "${name}"`, 409);

function refuseTakenName(input: CheckInput) {
  return (error: unknown): never => {
    if (!isUniqueViolation(error)) throw error;
    throw takenName(input);
  };
}

/** Adds a check, and its service if that is missing. Returns its id. */
export async function addCheck(tx: Database, projectId: string, input: CheckInput): Promise<string> {
  const check = newCheck(await inPanel(tx, projectId, unmasked(input, null)));
  await saveChecks(tx, [check], []).catch(refuseTakenName(input));
  return check.id;
}

export async function changeCheck(tx: Database, projectId: string, id: string, given: CheckInput) {
  // The service is locked before the check, as it is when the file is applied.
  const definition = await inPanel(tx, projectId, given);
  const check = await lockPanelCheck(tx, projectId, id);
  const input = unmasked(given, inputOf(check));
  await saveChecks(tx, [], [revised(check, { ...definition, input })]).catch(refuseTakenName(input));
}

export async function setPaused(tx: Database, projectId: string, id: string, paused: boolean) {
  const check = await lockPanelCheck(tx, projectId, id);
  if (paused === (check.status === 'paused')) return;
  const input = { ...(inputOf(check) as CheckInput), paused: paused || undefined };
  await saveChecks(tx, [], [revised(check, { ...check, input })]);
}

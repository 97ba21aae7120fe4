import type { Database } from '@/lib/platform/database/client';
import { invalidFields, isProblem } from '@/lib/platform/http/problem';
import { validate } from '@/lib/platform/validation';
import { takenName } from '../edit';
import { requireHosts } from '../hosted/require-hosts';
import { checkInput, type CheckInput } from '../input';

/** Refuses what `POST /api/v1/checks` would refuse now. It only reads. */
export async function requireCreatable(tx: Database, projectId: string, body: unknown): Promise<CheckInput> {
  const result = validate(checkInput, body);
  if (result.faults)
    throw invalidFields(result.faults.map(({ path, message }) => ({ field: path.join('.'), message })));
  const input = result.value;
  await requireHosts(tx, projectId, [input]);
  const namesakes = await tx.$client`
    select from checks join services on services.id = service_id
    where services.project_id = ${projectId} and services.name = ${input.service} and checks.name = ${input.name}
      and checks.archived_at is null`;
  if (namesakes.length > 0) throw takenName(input);
  return input;
}

export async function obstacleTo(tx: Database, projectId: string, body: unknown): Promise<string | null> {
  try {
    await requireCreatable(tx, projectId, body);
    return null;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return error.message;
  }
}

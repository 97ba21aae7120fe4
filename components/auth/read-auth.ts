import { pageRequest } from '@/components/data/visit';
import { getAuth } from '@/lib/access/contracts';
import { callLocally } from '@/lib/root/api';

export async function readAuth() {
  const { request } = await pageRequest();
  return callLocally(getAuth, {}, { request, project: null });
}

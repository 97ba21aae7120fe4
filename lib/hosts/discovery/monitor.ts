import { eq } from 'drizzle-orm';
import { addCheck } from '@/lib/checks/edit';
import { announceHolds } from '@/lib/holds/announce';
import type { Database } from '@/lib/platform/database/client';
import { invalid, notFound, ownedByFile } from '@/lib/platform/http/problem';
import { invalidate } from '@/lib/platform/live/invalidate';
import type { Input } from '@/lib/platform/operations/contract';
import { announceServices } from '@/lib/services/announce';
import { ensureServices } from '@/lib/services/ensure';
import { requireService } from '@/lib/services/find';
import { services } from '@/lib/services/schema';
import { requireHost } from '../find';
import type { monitorDiscovered } from './contracts';
import { itemAt, readFindings } from './list';
import { serviceWorkloads } from './schema';

type Wish = Input<typeof monitorDiscovered>['body'];

async function findItem(tx: Database, hostId: string, { id, service, check }: Wish) {
  const findings = await readFindings(tx, hostId);
  if (!findings) throw notFound('host');
  if (id) {
    const item = findings.items.find((candidate) => candidate.id === id);
    if (!item) throw notFound('discovered item');
    return item;
  }
  const checked = check && 'target' in check && itemAt(findings, check.target, 'from' in check && check.from);
  return checked || findings.items.find((item) => item.service === service);
}

export async function monitorItem(tx: Database, projectId: string, wish: Wish) {
  const { service: name, check } = wish;
  if (check && check.service !== name) throw invalid('check.service', `must be "${name}", as \`service\` is`);
  const host = await requireHost([projectId], wish.host, tx);
  // This locks the service, so its list of hosts cannot change meanwhile.
  await ensureServices(tx, projectId, [name], 'panel');
  const service = await requireService(tx, [projectId], name);
  if (service.source === 'file') throw ownedByFile('service');

  const hosts = [...new Set([...service.hosts, host.name])];
  await tx.update(services).set({ hosts }).where(eq(services.id, service.id));
  const item = await findItem(tx, host.id, wish);
  if (item) {
    const { hostId, kind, name: itemName } = serviceWorkloads;
    await tx
      .insert(serviceWorkloads)
      .values({ hostId: host.id, kind: item.kind, name: item.name, serviceId: service.id })
      .onConflictDoUpdate({ target: [hostId, kind, itemName], set: { serviceId: service.id } });
  }
  const checkId = check ? await addCheck(tx, projectId, check) : null;

  await announceServices(tx, projectId);
  await announceHolds(tx, projectId);
  await invalidate(tx, projectId, ['overview', 'services', `service:${name}`, `host:${host.name}`]);
  return { service: name, check: checkId };
}

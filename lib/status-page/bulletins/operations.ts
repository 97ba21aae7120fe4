import { and, inArray } from 'drizzle-orm';
import { db, type Database } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { isWorkerRunning } from '@/lib/platform/workers/presence';
import { services } from '@/lib/services/schema';
import { readPublicServices, whenBlind } from '../public-state';
import { announceBulletins } from './announce';
import {
  changeBulletin,
  correctBulletinUpdate,
  declareBulletin,
  deleteBulletin,
  listBulletins,
  listPublishedServices,
  postBulletinUpdate,
  type PublishedService,
} from './contracts';
import { findBulletins } from './read';
import { withBulletinsLocked } from './rows';
import { bulletins } from './schema';
import { change, correctUpdate, declare, postUpdate, remove, requireBulletin } from './write';

function announced<T>(write: (tx: Database) => Promise<T>): Promise<T> {
  return withBulletinsLocked(async (tx) => {
    await announceBulletins(tx);
    return write(tx);
  });
}

async function readPublished(projectIds: string[]): Promise<PublishedService[]> {
  const [shown, monitoring, own] = await Promise.all([
    readPublicServices(db()),
    isWorkerRunning(),
    db()
      .select({ id: services.id, project: services.projectId, name: services.name, source: services.source })
      .from(services)
      .where(and(inArray(services.projectId, projectIds), services.public)),
  ]);
  const byId = new Map(own.map((row) => [row.id, row]));
  return (monitoring ? shown : shown.map(whenBlind)).flatMap((service) => {
    const row = byId.get(service.id);
    return row
      ? {
          ...service,
          project: row.project,
          name: row.name,
          publicName: service.name,
          managed: row.source === 'file',
        }
      : [];
  });
}

export const bulletinOperations: Operation[] = [
  implement(listPublishedServices, async (_, { projectIds }) => ({
    services: await readPublished(projectIds),
  })),

  implement(listBulletins, async (_, { projectIds }) => ({
    incidents: await findBulletins(db(), inArray(bulletins.projectId, projectIds)),
  })),

  implement(declareBulletin, ({ body }, { projectId, caller }) =>
    announced(async (tx) => ({ id: await declare(tx, projectId, body, caller.name) })),
  ),

  implement(changeBulletin, ({ params, body }, { projectId }) =>
    announced(async (tx) => change(tx, await requireBulletin(tx, projectId, params.id), body)),
  ),

  implement(deleteBulletin, ({ params }, { projectId }) =>
    announced(async (tx) => remove(tx, await requireBulletin(tx, projectId, params.id))),
  ),

  implement(postBulletinUpdate, ({ params, body }, { projectId, caller }) =>
    announced(async (tx) => ({
      id: await postUpdate(tx, await requireBulletin(tx, projectId, params.id), body, caller.name),
    })),
  ),

  implement(correctBulletinUpdate, ({ params, body }, { projectId }) =>
    announced((tx) => correctUpdate(tx, projectId, params.id, body.text)),
  ),
];

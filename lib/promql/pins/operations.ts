import { eq } from 'drizzle-orm';
import { db, lock, transaction, type Database } from '@/lib/platform/database/client';
import { invalid, ownedByFile } from '@/lib/platform/http/problem';
import { newId } from '@/lib/platform/ids';
import { invalidate } from '@/lib/platform/live/invalidate';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { ensureServices } from '@/lib/services/ensure';
import { whyNotDrawable } from './check-query';
import { addPin, changePin, listPins, MOST_PINS, removePin } from './contracts';
import { readPins, requirePin } from './list';
import { pins } from './schema';

function checkQuery(query: string): void {
  const fault = whyNotDrawable(query);
  if (fault) throw invalid('query', fault);
}

async function requireEditable(tx: Database, projectId: string, id: string) {
  const pin = await requirePin(tx, projectId, id);
  if (pin.managed) throw ownedByFile('chart');
  return pin;
}

export const pinOperations: Operation[] = [
  implement(listPins, async ({ query }, { projectIds }) => ({
    pins: await readPins(db(), projectIds, query),
  })),

  implement(addPin, async ({ body: { service, ...fields } }, { projectId }) => {
    checkQuery(fields.query);
    return transaction(async (tx) => {
      const serviceId = (await ensureServices(tx, projectId, [service], 'panel')).get(service)!;
      await lock(tx, `pins:${serviceId}`);
      const others = await tx.select().from(pins).where(eq(pins.serviceId, serviceId));
      if (others.length >= MOST_PINS) throw invalid('service', `already has ${MOST_PINS} pinned charts`, 409);
      const id = newId();
      const position = 1 + Math.max(0, ...others.map((other) => other.position));
      await tx.insert(pins).values({ ...fields, id, projectId, serviceId, position, source: 'panel' });
      await invalidate(tx, projectId, ['pins', 'services', 'overview']);
      return requirePin(tx, projectId, id);
    });
  }),

  implement(changePin, async ({ params: { id }, body }, { projectId }) =>
    transaction(async (tx) => {
      await requireEditable(tx, projectId, id);
      if (body.query) checkQuery(body.query);
      await tx
        .update(pins)
        .set({ id, ...body })
        .where(eq(pins.id, id));
      await invalidate(tx, projectId, ['pins']);
      return requirePin(tx, projectId, id);
    }),
  ),

  implement(removePin, ({ params: { id } }, { projectId }) =>
    transaction(async (tx) => {
      await requireEditable(tx, projectId, id);
      await tx.delete(pins).where(eq(pins.id, id));
      await invalidate(tx, projectId, ['pins']);
    }),
  ),
];

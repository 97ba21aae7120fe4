import { createHmac } from 'node:crypto';
import { z } from 'zod';
import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { invalidate } from '@/lib/platform/live/invalidate';
import { deriveKey, seal, unseal } from '@/lib/platform/secrets';
import { defineSetting } from '@/lib/platform/settings';
import { lastCalls } from './contracts';
import { aiTable, provider, type Model } from './fields';
import { endpointOf } from './providers';

const NEVER_CALLED = { lastSuccessAt: null, lastError: null, lastErrorAt: null };

const stored = z.object({
  provider,
  model: z.string(),
  host: z.string(),
  /** The whole table: a URL can be as secret as a key. */
  sealed: z.string(),
  /** Tells an unchanged table without opening it, which a new `KOGUT_SECRET` would not allow. */
  fingerprint: z.string(),
});

export const modelSetting = defineSetting('ai', stored.nullable().default(null));
export const lastCallsSetting = defineSetting('ai-calls', lastCalls.default(NEVER_CALLED));

export const openModel = ({ sealed }: { sealed: string }): Model => aiTable.parse(unseal(sealed));

export async function syncFileModel(tx: Database, table: Model | null): Promise<void> {
  const wanted = table && {
    provider: table.provider,
    model: table.model,
    host: endpointOf(table).host,
    sealed: seal(table),
    fingerprint: createHmac('sha256', deriveKey('ai')).update(JSON.stringify(table)).digest('hex'),
  };
  if (wanted?.fingerprint === (await modelSetting.readFresh(tx))?.fingerprint) return;
  await modelSetting.write(tx, wanted);
  await lastCallsSetting.write(tx, NEVER_CALLED);
  await invalidate(tx, null, ['settings']);
}

export async function recordCall(tx: Database, error: string | null): Promise<void> {
  const { lastSuccessAt } = await lastCallsSetting.readFresh(tx);
  await lastCallsSetting.write(
    tx,
    error === null
      ? { ...NEVER_CALLED, lastSuccessAt: now() }
      : { lastSuccessAt, lastError: error, lastErrorAt: now() },
  );
  await invalidate(tx, null, ['settings']);
}

import { db } from '@/lib/platform/database/client';
import { implement } from '@/lib/platform/operations/operation';
import { getAi } from './contracts';
import { lastCallsSetting, modelSetting } from './settings';

export const aiOperations = [
  implement(getAi, async () => {
    const setting = await modelSetting.readFresh(db());
    if (!setting) return { ai: null };
    const { provider, model, host } = setting;
    return { ai: { provider, model, host, ...(await lastCallsSetting.readFresh(db())) } };
  }),
];

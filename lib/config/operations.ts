import { db } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { getConfigSchema, getConfigStatus } from './contracts';
import { configJsonSchema } from './json-schema';
import { exportOperation } from './export/operation';
import { configErrorSetting } from './status';

let jsonSchema: Record<string, unknown> | undefined;

export const configOperations: Operation[] = [
  implement(getConfigSchema, () => Promise.resolve((jsonSchema ??= configJsonSchema()))),
  implement(getConfigStatus, async (_, { caller }) => {
    const error = await configErrorSetting.readFresh(db());
    if (!error || !caller.projectIds) return error;
    // The fault may quote what belongs to another project.
    return { ...error, line: null, key: null, message: 'has an error that an admin of all projects can see' };
  }),
  exportOperation,
];

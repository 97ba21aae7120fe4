import { z } from 'zod';
import { defineSetting } from '@/lib/platform/settings';
import { configError } from './contracts';

export const configErrorSetting = defineSetting('config-error', configError.nullable().default(null));

/** The path of the file in force; null when none has defined anything. */
export const configFileSetting = defineSetting('config-file', z.string().nullable().default(null));

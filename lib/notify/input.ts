import type { z } from 'zod';
import { byKind, line } from '@/lib/platform/fields';
import { webhookFields } from './channels/webhook/fields';

const commonFields = {
  name: line(64)
    .regex(/^[a-z0-9-]+$/, 'must be lowercase letters, digits and hyphens')
    .meta({ title: 'Name', placeholder: 'ops-hook' }),
};

/** One schema per kind; the form draws its fields from these. */
export const channelSchemas = [webhookFields.extend(commonFields)] as const;

export const channelInput = byKind(channelSchemas);
export type ChannelInput = z.output<typeof channelInput>;

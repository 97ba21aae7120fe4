import { z } from 'zod';
import { DAY } from '@/lib/platform/duration';
import { byKind, duration, line, word } from '@/lib/platform/fields';
import { serviceName } from '@/lib/services/contracts';
import { webhookFields } from './channels/webhook/fields';

export const SEVERITIES = ['warning', 'critical'] as const;

const commonFields = {
  name: line(64)
    .regex(/^[a-z0-9-]+$/, 'must be lowercase letters, digits and hyphens')
    .meta({ title: 'Name', placeholder: 'ops' }),
  services: z.array(serviceName).max(1000).nullish().meta({
    title: 'Only these services',
    placeholder: 'All services',
  }),
  severity: word(SEVERITIES).nullish().meta({
    title: 'Lowest severity',
    placeholder: 'warning',
    description: 'Critical leaves warnings out.',
  }),
  afterMs: duration(0, 7 * DAY)
    .nullish()
    .meta({
      title: 'Escalate after',
      placeholder: 'At once',
      description: 'Such as 10m: only if nobody has acknowledged by then.',
    }),
};

/** One schema per kind; the form draws its fields from these. */
export const channelSchemas = [webhookFields.extend(commonFields)] as const;

export const channelInput = byKind(channelSchemas);
export type ChannelInput = z.output<typeof channelInput>;

import { z } from 'zod';
import { token } from '../fields';

export const pagerdutyFields = z.strictObject({
  kind: z.literal('pagerduty').meta({
    title: 'PagerDuty',
    description: "Under the service's Integrations, add Events API v2 and copy its integration key.",
  }),
  secret: token.length(32, 'must be 32 characters').meta({ title: 'Integration key', widget: 'password' }),
});
export type PagerdutyFields = z.output<typeof pagerdutyFields>;

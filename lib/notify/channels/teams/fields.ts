import { z } from 'zod';
import { secretUrl } from '../fields';

export const teamsFields = z.strictObject({
  kind: z.literal('teams').meta({
    title: 'Teams',
    description:
      "In the channel's menu, open Workflows, pick the template for webhook alerts, and copy its URL.",
  }),
  url: secretUrl('https://….powerplatform.com/…'),
});
export type TeamsFields = z.output<typeof teamsFields>;

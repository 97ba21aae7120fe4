import { z } from 'zod';
import { secretUrl } from '../fields';

export const discordFields = z.strictObject({
  kind: z.literal('discord').meta({
    title: 'Discord',
    description: "In the channel's settings, open Integrations, then Webhooks, and copy a webhook's URL.",
  }),
  url: secretUrl('https://discord.com/api/webhooks/…'),
});
export type DiscordFields = z.output<typeof discordFields>;

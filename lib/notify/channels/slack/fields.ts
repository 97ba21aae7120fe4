import { z } from 'zod';
import { secretUrl } from '../fields';

export const slackFields = z.strictObject({
  kind: z.literal('slack').meta({
    title: 'Slack',
    description: 'At api.slack.com/apps, open your app, then Incoming Webhooks, and add one for the channel.',
  }),
  url: secretUrl('https://hooks.slack.com/services/…'),
});
export type SlackFields = z.output<typeof slackFields>;

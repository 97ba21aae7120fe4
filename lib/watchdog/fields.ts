import { z } from 'zod';
import { urlField } from '@/lib/notify/channels/fields';
import { line } from '@/lib/platform/fields';

export const edgeToken = line(500).regex(
  /^[!-~]*$/,
  'must be ASCII letters, digits and signs, without spaces',
);

export const edgeUrl = urlField.refine(
  (url) => !/^https?:\/\/[^/]*@/.test(url),
  'must not hold a user or a password, since the token is sent in their place',
);

/** `[watchdog]` in kogut.toml. */
export const watchdogTable = z.strictObject({
  edge: z.strictObject({ url: edgeUrl, token: edgeToken }).optional(),
  heartbeatUrl: urlField.optional(),
});
export type WatchdogTable = z.output<typeof watchdogTable>;

import { z } from 'zod';
import { serverUrl, urlField } from '@/lib/notify/channels/fields';
import { line } from '@/lib/platform/fields';

export const edgeToken = line(500).regex(
  /^[!-~]*$/,
  'must be ASCII letters, digits and signs, without spaces',
);

/** `[watchdog]` in kogut.toml. */
export const watchdogTable = z.strictObject({
  edge: z
    .strictObject({ url: serverUrl, token: edgeToken })
    .optional()
    .describe('A `kogut edge` on another machine'),
  heartbeatUrl: urlField.optional().describe('An outside heartbeat that kogut pings'),
});
export type WatchdogTable = z.output<typeof watchdogTable>;

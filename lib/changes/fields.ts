import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import { deployWatch, serviceName } from '@/lib/services/contracts';

/** An unset variable in CI arrives as empty text. */
function optional<Schema extends z.ZodType>(schema: Schema) {
  const blankAsAbsent = (value: z.input<Schema> | null | undefined) =>
    typeof value === 'string' && value.trim() === '' ? undefined : value;
  return z.preprocess(blankAsAbsent, schema.nullish()).optional();
}

export const link = line(2000).refine(
  (url) => /^https?:\/\//i.test(url) && URL.canParse(url),
  'must be an http or https URL',
);

const IN_MILLISECONDS = 'must be whole milliseconds since 1970';
const moment = z.int(IN_MILLISECONDS).min(Date.UTC(2000, 0), `${IN_MILLISECONDS}, not seconds`);

const origin = {
  url: optional(link).meta({ title: 'Link', prominent: true }),
  by: optional(line(200)).meta({ title: 'By' }),
  ts: optional(moment).describe('When it happened, in milliseconds; now by default'),
};

export const deployInput = z.strictObject({
  service: serviceName,
  // A build number is often sent without quotes.
  version: z.preprocess((value: string) => (Number.isSafeInteger(value) ? String(value) : value), line(200)),
  watchMs: optional(deployWatch).describe(
    "How long to watch it; the service's `deployWatchMs`, or 5 minutes",
  ),
  ...origin,
});
export type DeployInput = z.output<typeof deployInput>;

export const changeInput = z.strictObject({
  title: line(200).meta({ title: 'What changed', placeholder: 'Turned on the new checkout' }),
  service: optional(serviceName).meta({ title: 'Service', placeholder: 'All services', prominent: true }),
  kind: optional(line(40).toLowerCase()).meta({ title: 'Kind', placeholder: 'migration', prominent: true }),
  host: optional(line(253)).meta({ title: 'Host' }),
  ...origin,
});
export type ChangeInput = z.output<typeof changeInput>;

const names = z.array(line(200)).max(100);

export const githubFilters = z.strictObject({
  environments: names.optional().meta({ title: 'Environments', placeholder: 'production', prominent: true }),
  workflows: names
    .optional()
    .meta({ title: 'Workflows that deploy', placeholder: 'Deploy', prominent: true }),
});
export type GithubFilters = z.output<typeof githubFilters>;

const secret = { webhookSecret: line(500).optional().describe('What the webhook is signed with') };

/** `[github]` and `[vercel]` in kogut.toml. */
export const githubTable = githubFilters.extend(secret);
export const vercelTable = z.strictObject(secret);

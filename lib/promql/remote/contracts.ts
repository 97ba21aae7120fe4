import { z } from 'zod';
import { allowPrivate, optionalSecret, serverUrl } from '@/lib/notify/channels/fields';
import { owningProject } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';
import { headers } from '@/lib/probes/http/fields';

const secret = (title: string) =>
  optionalSecret.meta({ title, description: 'For basic authentication', widget: 'password' });

export const metricsSourceFields = z
  .strictObject({
    url: serverUrl.meta({
      title: 'URL',
      description: 'What Grafana would take for a Prometheus data source',
      placeholder: 'https://mimir.acme.test/prometheus',
    }),
    token: z
      .string()
      .trim()
      .max(8000, 'must be at most 8000 characters')
      .regex(/^[!-~]*$/, 'must be a token alone, without "Bearer" or spaces')
      .nullish()
      .meta({
        title: 'Bearer token',
        description: 'Instead of a user name and password',
        widget: 'password',
        prominent: true,
      }),
    username: secret('User name'),
    password: secret('Password'),
    headers: headers.nullish().meta({ title: 'Headers', description: 'Such as X-Scope-OrgID, for a tenant' }),
    allowPrivate: allowPrivate.meta({
      ...allowPrivate.meta(),
      description: 'For a source on this machine or your own network',
    }),
  })
  .refine(({ token, username, password }) => !token || !(username || password), {
    path: ['token'],
    message: 'cannot be given along with a user name or password',
  });
export type MetricsSourceFields = z.output<typeof metricsSourceFields>;

const metricsSource = z.object({
  project: owningProject,
  url: z.string(),
  allowPrivate: z.boolean(),
  authentication: z.enum(['none', 'bearer', 'basic']),
  headerNames: z.array(z.string()),
  managed: z.boolean(),
});
export type MetricsSourceRow = z.output<typeof metricsSource>;

const path = '/api/v1/metrics/source';

export const getMetricsSource = defineContract({
  name: 'getMetricsSource',
  summary: "The project's outside metrics source, without its secrets",
  method: 'GET',
  path,
  access: 'read',
  output: z.object({ sources: z.array(metricsSource).describe('At most one for each project') }),
  live: ['metrics-source'],
});

export const setMetricsSource = defineContract({
  name: 'setMetricsSource',
  summary: 'Name the metrics source; secrets that are left out stay, unless the URL changes',
  method: 'PUT',
  path,
  access: 'write',
  body: metricsSourceFields,
  output: metricsSource,
});

export const removeMetricsSource = defineContract({
  name: 'removeMetricsSource',
  summary: 'Stop querying the metrics source, and forget its secrets',
  method: 'DELETE',
  path,
  access: 'write',
});

export const testMetricsSource = defineContract({
  name: 'testMetricsSource',
  summary: 'Ask the metrics source for its names; a failure answers 502 with the reason',
  method: 'POST',
  path: `${path}/test`,
  access: 'write',
  output: z.object({ metrics: z.number().describe('How many it had in the last day') }),
});

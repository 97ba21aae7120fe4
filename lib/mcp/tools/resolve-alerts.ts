import { z } from 'zod';
import { resolveAlerts as resolve } from '@/lib/incidents/contracts';
import { projectArgument } from '../arguments';
import { defineTool } from '../tool';

const unlessEmpty = (ids: string[]) => (ids.length > 0 ? ids : undefined);

export const resolveAlerts = defineTool({
  name: 'resolve_alerts',
  description:
    'Resolve alerts from list_alerts once their cause is fixed; editors and admins only. Channels are told. An alert whose cause remains fires again, so check list_alerts later.',
  changes: { destructive: true, idempotent: true },
  input: z.object({ ids: z.array(z.string()), ...projectArgument }),
  output: z.object({
    resolved: z.number(),
    notified: z.number().describe('Messages queued'),
    already_resolved: z.array(z.string()).optional(),
    unknown: z.array(z.string()).optional(),
    hint: z.string().optional(),
  }),
  async run({ ids }, { project }) {
    const { resolved, notified, alreadyResolved, unknown } = await (
      await project()
    ).call(resolve, { body: { ids } });
    return {
      resolved,
      notified,
      already_resolved: unlessEmpty(alreadyResolved),
      unknown: unlessEmpty(unknown),
      hint:
        unknown.length > 0
          ? "Pass whole ids from list_alerts, not incident keys, with the alerts' own project_id."
          : undefined,
    };
  },
});

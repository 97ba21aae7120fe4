import { now } from '@/lib/platform/clock';
import { transaction } from '@/lib/platform/database/client';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { resolveRange } from '@/lib/platform/range';
import {
  acknowledgeIncident,
  addIncidentNote,
  getIncident,
  listAlerts,
  listIncidents,
  resolveAlerts,
  setReminders,
} from './contracts';
import { findIncidents } from './list';
import { findAlerts } from './list-alerts';
import { withChanges, type FindNearbyChanges } from './nearby-changes';
import { readIncident, withoutDeadLinks, type ExistingChecks } from './read';
import { saveReminders } from './reminders';
import { resolveByHand } from './resolve';
import { acknowledge, addNote } from './respond';

export const incidentOperations = (
  existingChecks: ExistingChecks,
  findChanges: FindNearbyChanges,
  refreshImpacts: ((projectIds: string[], id: string) => Promise<void>)[],
): Operation[] => [
  implement(listIncidents, async ({ query }, { projectIds }) => ({
    incidents: await findIncidents(projectIds, resolveRange(query, '30d', now()), query),
  })),

  implement(listAlerts, ({ query }, { projectIds }) => findAlerts(projectIds, query)),

  implement(getIncident, async ({ params }, { projectIds }) => {
    await Promise.all(refreshImpacts.map((refresh) => refresh(projectIds, params.id)));
    return withChanges(
      await withoutDeadLinks(await readIncident(projectIds, params.id), existingChecks),
      findChanges,
    );
  }),

  implement(acknowledgeIncident, ({ params }, { projectId, caller }) =>
    acknowledge({ projectId, incidentId: params.id, by: caller.name }),
  ),

  implement(resolveAlerts, ({ body }, { projectId, caller }) =>
    resolveByHand(projectId, body.ids, caller.name),
  ),

  implement(addIncidentNote, ({ params, body }, { projectId, caller }) =>
    addNote({ projectId, incidentId: params.id, by: caller.name }, body.text),
  ),

  implement(setReminders, ({ body }, { projectId }) =>
    transaction((tx) => saveReminders(tx, projectId, body)),
  ),
];

import { isProblem } from '../http/problem';
import { openStream } from '../live/stream';
import { may } from '../operations/caller';
import { openApiDocument, type Described } from '../operations/openapi';
import { implement, type Operation } from '../operations/operation';
import type { Gate } from '../operations/wrapper';
import { getHealth, getMetrics, getOpenApi, streamUpdates } from './contracts';
import { metricsResponse } from './exposition';
import { healthResponse } from './health';

export function platformOperations(gate: Gate, allContracts: () => Described[]): Operation[] {
  let document: Record<string, unknown> | undefined;
  return [
    implement(getHealth, healthResponse),
    implement(getMetrics, metricsResponse),
    implement(getOpenApi, () => Promise.resolve((document ??= openApiDocument(allContracts())))),
    implement(streamUpdates, (_, { caller, projectId, projectIds, request }) => {
      async function isStillAdmitted() {
        const current = await gate.authenticate(request);
        if (!current || !may(current, 'read')) return false;
        try {
          // A view whose members have changed needs a new stream.
          const choice = await gate.chooseProject(current, projectId, { fresh: true });
          return choice.projectIds.join() === projectIds.join();
        } catch (error) {
          if (isProblem(error) && error.status === 404) return false;
          throw error;
        }
      }
      return openStream({ callerId: caller.id, projectIds, isStillAdmitted }, request.signal);
    }),
  ];
}

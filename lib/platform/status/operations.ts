import { openStream } from '../live/stream';
import { may, reaches } from '../operations/caller';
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
    implement(streamUpdates, (_, { caller, projectIds, request }) => {
      async function isStillAdmitted() {
        const current = await gate.authenticate(request);
        return current !== null && may(current, 'read') && projectIds.every((id) => reaches(current, id));
      }
      return openStream({ callerId: caller.id, projectIds, isStillAdmitted }, request.signal);
    }),
  ];
}

import { transaction } from '@/lib/platform/database/client';
import { notFound, Problem } from '@/lib/platform/http/problem';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { publicOrigin } from '@/lib/platform/operations/public-origin';
import { lockChecks, requireCheck } from '../find';
import { createPingUrl, pingCheck } from './contracts';
import { outputOf, reportOfExit } from './ping';
import { appendPing } from './queue';
import { replaceToken } from './tokens';

async function requireHeartbeat(projectId: string, id: string) {
  const check = await requireCheck([projectId], id);
  if (check.kind !== 'heartbeat')
    throw new Problem(422, 'this check is not a heartbeat, so it takes no pings');
  return check;
}

export const heartbeatOperations: Operation[] = [
  implement(createPingUrl, async ({ params }, context) => {
    const { id } = await requireHeartbeat(context.projectId, params.id);
    const base = await publicOrigin(context);
    const { token, replaced } = await transaction(async (tx) => {
      if ((await lockChecks(tx, [id])).length === 0) throw notFound('check');
      return replaceToken(tx, id);
    });
    return { url: `${base}/ping/${token}`, replaced };
  }),

  implement(pingCheck, async ({ params, body }, { projectId }) => {
    const { id, status } = await requireHeartbeat(projectId, params.id);
    if (status === 'paused') return;
    const { signal, exitCode, rid, output, durationMs } = body;
    await appendPing(id, {
      ...(exitCode == null ? { signal: signal ?? 'success' } : reportOfExit(exitCode)),
      rid: rid ?? undefined,
      output: outputOf(Buffer.from(output ?? '')),
      durationMs: durationMs ?? undefined,
    });
  }),
];

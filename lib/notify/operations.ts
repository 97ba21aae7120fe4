import { db, transaction } from '@/lib/platform/database/client';
import { Problem } from '@/lib/platform/http/problem';
import { implement, type Operation } from '@/lib/platform/operations/operation';
import { callWorker } from '@/lib/platform/workers/calls';
import { createChannel, deleteChannel, testChannel, updateChannel } from './contracts';
import { addChannel, changeChannel, removeChannel } from './save';
import { channelTest } from './send-test';
import { channelNamed } from './stored';

export const channelOperations: Operation[] = [
  implement(createChannel, async ({ body }, { projectId }) => {
    await transaction((tx) => addChannel(tx, projectId, body));
    return { name: body.name };
  }),

  implement(updateChannel, ({ params, body }, { projectId }) =>
    transaction((tx) => changeChannel(tx, projectId, params.name, body)),
  ),

  implement(deleteChannel, ({ params }, { projectId }) =>
    transaction((tx) => removeChannel(tx, projectId, params.name)),
  ),

  implement(testChannel, async ({ params }, { projectId }) => {
    const channel = await channelNamed(db(), projectId, params.name);
    const { error } = await callWorker(channelTest, { channelId: channel.id });
    if (error !== null) throw new Problem(502, error);
    return { ok: true as const };
  }),
];

import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { sendMessage } from '@/lib/notify/channels/registry';
import { asDeliveryError } from '@/lib/notify/delivery-error';
import type { ChannelInput } from '@/lib/notify/input';
import { formatDuration } from '@/lib/platform/duration';
import { answerCalls } from '@/lib/watchdog/edge/answer';
import { CallWatch } from '@/lib/watchdog/edge/watch-calls';
import { runUntilStopped } from '../lifetime';
import { listen, localUrl } from '../listen';
import { readEdgeSettings, type EdgeFlags } from './edge-settings';

async function sendTest(channel: ChannelInput): Promise<void> {
  const wording = { title: 'Test from kogut edge', lines: ['This channel is told when kogut falls silent.'] };
  try {
    await sendMessage(channel, { ...wording, id: randomUUID(), event: 'test', link: '', incident: null });
    console.log(`${channel.name}: sent`);
  } catch (error) {
    console.error(`kogut: ${channel.name}: ${asDeliveryError(error).message}`);
    process.exitCode = 1;
  }
}

export async function runEdge(flags: EdgeFlags): Promise<void> {
  const settings = readEdgeSettings(flags);
  if (flags.test) return void (await Promise.all(settings.channels.map(sendTest)));

  // This also takes a token that was given as a flag out of the process list.
  process.title = 'kogut edge';
  await runUntilStopped(async () => {
    const watch = new CallWatch(settings);
    const server = createServer(answerCalls(settings.token, watch));
    const url = localUrl({ host: flags.host, port: await listen(server, flags) });
    const names = settings.channels.map(({ name }) => name).join(', ');
    console.log(
      `kogut edge is listening on ${url} and tells ${names} after ${formatDuration(settings.afterMs)} of silence`,
    );
    return { stop: () => Promise.resolve(watch.stop()) };
  });
}

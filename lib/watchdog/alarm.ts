import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { destinationOf, sendMessage } from '@/lib/notify/channels/registry';
import { asDeliveryError } from '@/lib/notify/delivery-error';
import type { ChannelInput } from '@/lib/notify/input';
import type { Message } from '@/lib/notify/message';
import { HOUR, SECOND } from '@/lib/platform/duration';
import { log } from '@/lib/platform/log';

type Wording = Pick<Message, 'title' | 'lines' | 'link'>;

interface Listener {
  channel: ChannelInput;
  /** The last message that it took, or refused for good. */
  handled?: Message;
  believesUnhealthy: boolean;
  isSending: boolean;
}

const FIRST_RETRY_MS = 2 * SECOND;
const MOST_DOUBLINGS = 4;

/**
 * Tells channels about kogut's own health from memory, without the outbox. Each gets the newest message
 * until it takes it, and only one that was told of a fault is told of its end.
 */
export class Alarm {
  private listeners = new Map<string, Listener>();
  private newest: Message | undefined;

  constructor(
    private readonly subject: string,
    private readonly firstRetryMs = FIRST_RETRY_MS,
  ) {}

  /** Channels with one destination, as in several projects, count as one. */
  setChannels(channels: ChannelInput[]): void {
    const known = this.listeners;
    this.listeners = new Map();
    for (const channel of channels) {
      const destination = destinationOf(channel);
      const listener = known.get(destination) ?? { believesUnhealthy: false, isSending: false };
      this.listeners.set(destination, Object.assign(listener, { channel }));
    }
  }

  raise(wording: Wording): void {
    this.say('kogut.unhealthy', wording);
  }

  clear(wording: Wording): void {
    this.say('kogut.healthy', wording);
  }

  stop(): void {
    this.listeners.clear();
  }

  private say(event: Message['event'], wording: Wording): void {
    this.newest = { ...wording, id: randomUUID(), event, subject: this.subject, incident: null };
    for (const listener of this.listeners.values()) if (!listener.isSending) void this.catchUp(listener);
  }

  private owedTo(listener: Listener): Message | undefined {
    const { newest } = this;
    if (newest === listener.handled || ![...this.listeners.values()].includes(listener)) return undefined;
    return newest?.event === 'kogut.unhealthy' || listener.believesUnhealthy ? newest : undefined;
  }

  private async catchUp(listener: Listener): Promise<void> {
    listener.isSending = true;
    let failures = 0;
    for (let message; (message = this.owedTo(listener));) {
      const about = { channel: listener.channel.name, event: message.event };
      try {
        await sendMessage(listener.channel, message);
        listener.handled = message;
        listener.believesUnhealthy = message.event === 'kogut.unhealthy';
        failures = 0;
        log.info(about, 'a channel was told');
      } catch (error) {
        const { message: reason, permanent, retryAfterMs } = asDeliveryError(error);
        if (failures === 0 || permanent) log.error({ ...about, reason }, 'a channel could not be told');
        const backoffMs = this.firstRetryMs * 2 ** Math.min(failures++, MOST_DOUBLINGS);
        if (permanent) listener.handled = message;
        else await pause(Math.max(backoffMs, Math.min(retryAfterMs, HOUR)), undefined, { ref: false });
      }
    }
    listener.isSending = false;
  }
}

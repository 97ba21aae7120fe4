import type { ChannelInput } from '../input';
import type { Message } from '../message';
import type { ChannelKind } from './kind';
import { webhook } from './webhook/kind';

const kinds: { [Input in ChannelInput as Input['kind']]: ChannelKind<Input> } = { webhook };

export function kindOf(input: ChannelInput): ChannelKind<ChannelInput> {
  return kinds[input.kind];
}

export function destinationOf(input: ChannelInput): string {
  return `${input.kind} ${kindOf(input).destination(input)}`;
}

/** The least time between two messages to one channel of this kind. */
export function gapMsOf(kind: string): number {
  return Object.entries(kinds).find(([name]) => name === kind)?.[1].gapMs ?? 0;
}

/** One attempt, which needs no database. Rejects with a `DeliveryError`. */
export function sendMessage(input: ChannelInput, message: Message): Promise<void> {
  return kindOf(input).send(message, input);
}

import type { ChannelInput } from '../input';
import type { ChannelKind } from './kind';
import { webhook } from './webhook/kind';

const kinds: { [Input in ChannelInput as Input['kind']]: ChannelKind<Input> } = { webhook };

export function kindOf(input: ChannelInput): ChannelKind<ChannelInput> {
  return kinds[input.kind];
}

export function destinationOf(input: ChannelInput): string {
  return `${input.kind} ${kindOf(input).destination(input)}`;
}

import { DeliveryError } from '../delivery-error';
import { secretsOf, type ChannelInput } from '../input';
import type { Message } from '../message';
import { discord } from './discord/kind';
import { email } from './email/kind';
import { fitLine } from './fit';
import { gotify } from './gotify/kind';
import type { ChannelKind } from './kind';
import { matrix } from './matrix/kind';
import { ntfy } from './ntfy/kind';
import { pagerduty } from './pagerduty/kind';
import { pushover } from './pushover/kind';
import { slack } from './slack/kind';
import { teams } from './teams/kind';
import { telegram } from './telegram/kind';
import { webhook } from './webhook/kind';

const kinds: { [Input in ChannelInput as Input['kind']]: ChannelKind<Input> } = {
  discord,
  email,
  gotify,
  matrix,
  ntfy,
  pagerduty,
  pushover,
  slack,
  teams,
  telegram,
  webhook,
};

const LONGEST_ERROR = 300;
/** A shorter piece of a URL is a word such as `api`, not a key. */
const SHORTEST_KEY = 9;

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

/** A service's own words may quote what it was sent. */
function withoutSecrets(text: string, input: ChannelInput): string {
  const wholes = [...Object.values(secretsOf(input)), 'url' in input ? input.url : ''].filter(Boolean);
  const pieces = wholes
    .flatMap((whole) => whole.split(/[/?&=:@]/))
    .filter((piece) => piece.length >= SHORTEST_KEY);
  return [...wholes, ...pieces].reduce((rest, secret) => rest.replaceAll(secret, '…'), text);
}

/** Makes the failure of a send through this channel fit to show. */
export async function hidingSecrets(input: ChannelInput, send: () => Promise<unknown>): Promise<void> {
  try {
    await send();
  } catch (error) {
    if (!(error instanceof DeliveryError)) throw error;
    throw new DeliveryError(fitLine(withoutSecrets(error.message, input), LONGEST_ERROR), error);
  }
}

/** One attempt, which needs no database. Rejects with a `DeliveryError`. */
export function sendMessage(input: ChannelInput, message: Message): Promise<void> {
  return hidingSecrets(input, () => kindOf(input).send(message, input));
}

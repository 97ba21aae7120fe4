import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { loadToml } from '@/lib/config/load';
import { TableReader } from '@/lib/config/table-reader';
import { describeFault } from '@/lib/config/toml';
import { channelSchemas } from '@/lib/notify/input';
import { EDGE_DEFAULTS, readEdgeTable, type EdgeSettings } from '@/lib/watchdog/edge/settings';
import type { Address } from '../listen';

export interface EdgeFlags extends Address {
  token?: string;
  channel?: string;
  channelUrl?: string;
  after?: string;
  remindEvery?: string;
  config?: string;
  test?: boolean;
}

const FLAGS: Record<string, string> = {
  token: '--token',
  after: '--after',
  remindEvery: '--remind-every',
  remind_every: '--remind-every',
  kind: '--channel',
  url: '--channel-url',
};

function alertOf({ channel, channelUrl: url }: EdgeFlags) {
  const kind = channel?.trim().toLowerCase() ?? 'webhook';
  const schema = channelSchemas.find(({ shape }) => shape.kind.value === kind);
  if (schema && !('url' in schema.shape))
    throw new Error(`a ${kind} channel takes more than a URL; give it as [[alert]] in a --config file`);
  // Whoever starts the edge may reach this machine's network anyway.
  return { kind, url, ...(schema && 'allowPrivate' in schema.shape && { allowPrivate: true }) };
}

function readFlags(flags: EdgeFlags) {
  const { token, after, remindEvery } = flags;
  const alert = flags.channel || flags.channelUrl ? [alertOf(flags)] : [];
  const given = Object.entries({ token, after, remindEvery, alert }).filter(
    ([, value]) => value !== undefined,
  );
  const reader = new TableReader(process.env);
  const settings = readEdgeTable(reader, Object.fromEntries(given));
  const [fault] = reader.faults;
  if (!fault) return settings;
  const key = String(fault.path.at(-1));
  if (FLAGS[key]) throw new Error(`${FLAGS[key]} ${fault.message}`);
  throw new Error(`this channel's ${key} ${fault.message}; give it as [[alert]] in a --config file`);
}

function readFile(path: string) {
  if (!existsSync(path)) throw new Error(`there is no configuration file at ${resolve(path)}`);
  const loaded = loadToml(path, readEdgeTable);
  if (loaded.faults) throw new Error(describeFault(basename(path), loaded.faults[0]));
  return loaded.config;
}

/** Flags win over the file, and the channels of both are told. */
export function readEdgeSettings(flags: EdgeFlags): EdgeSettings {
  const fromFile = flags.config ? readFile(flags.config) : undefined;
  const fromFlags = readFlags(flags);
  const { token, ...rest } = { ...EDGE_DEFAULTS, ...fromFile, ...fromFlags };
  const channels = [...(fromFile?.channels ?? []), ...fromFlags.channels];
  if (!token)
    throw new Error('the edge needs a token; set KOGUT_EDGE_TOKEN to one from: openssl rand -hex 24');
  if (channels.length === 0)
    throw new Error('the edge has nobody to tell; give --channel and --channel-url, or a --config file');
  return { ...rest, token, channels };
}

import { existsSync } from 'node:fs';
import { z } from 'zod';
import { loadToml } from '@/lib/config/load';
import type { Environment, TableReader } from '@/lib/config/table-reader';
import { describeFault, parseToml } from '@/lib/config/toml';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { duration, line } from '@/lib/platform/fields';
import { validate } from '@/lib/platform/validation';
import { checkSettings } from './checks/fields';
import { logSettings } from './logs/fields';
import { DEFAULT_SOCKETS } from './workloads/sockets';

const url = line(2000)
  .regex(/^https?:\/\/[^\s?#@]+$/i, "must be kogut's address, such as https://kogut.acme.test")
  .pipe(z.url('is not a valid address'))
  .transform((text) => new URL(text).href.replace(/\/+$/, ''));
const token = line(500).regex(/^[!-~]*$/, 'must be the host token, which starts with bth_');

const file = z.strictObject({
  url: url.optional(),
  token: token.optional(),
  everyMs: duration(SECOND, MINUTE).default(10 * SECOND),
  root: line(1000).default('/'),
  sockets: z.array(line(1000)).default(DEFAULT_SOCKETS),
  logs: logSettings.prefault({}),
  ...checkSettings,
});

export type Settings = z.output<typeof file> & { url: string; token: string };

export function readAgentTable(reader: TableReader, document: unknown) {
  return reader.read(file, document, [])!;
}

function fromEnvironment(key: string, field: z.ZodType<string>, environment: Environment): string {
  const name = `KOGUT_${key.toUpperCase()}`;
  if (!environment[name])
    throw new Error(`${key} is missing; set it in the file of --config, or set ${name}`);
  const result = validate(field, environment[name]);
  if (result.faults) throw new Error(`${name} ${result.faults[0]?.message}`);
  return result.value;
}

/** What the file leaves out of `url` and `token` comes from the environment. */
export function readSettings(path: string | undefined, environment: Environment): Settings {
  if (path && !existsSync(path)) throw new Error(`cannot read ${path}: there is no such file`);
  const parsed = path
    ? loadToml(path, readAgentTable, { environment })
    : parseToml('', environment, readAgentTable);
  if (parsed.faults) throw new Error(parsed.faults.map((fault) => describeFault(path!, fault)).join('; '));
  return {
    ...parsed.config,
    url: parsed.config.url ?? fromEnvironment('url', url, environment),
    token: parsed.config.token ?? fromEnvironment('token', token, environment),
  };
}

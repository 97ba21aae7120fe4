import { readFileSync, statSync } from 'node:fs';
import { errorCode } from '@/lib/platform/errors';
import type { Environment } from './table-reader';
import { fileFault, parseToml, type Parsed, type ReadDocument } from './toml';

const MOST_BYTES = 32 * 1024 * 1024;

const REASONS: Record<string, string> = {
  ENOENT: 'is missing; to remove what it defined, leave an empty file',
  EACCES: 'cannot be read: permission denied',
  EISDIR: 'is a folder, not a file',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'is not UTF-8 text; save it as UTF-8',
};

export function loadToml<Config>(
  path: string,
  read: ReadDocument<Config>,
  {
    environment = process.env,
    onUnset,
  }: { environment?: Environment; onUnset?: (name: string) => void } = {},
): Parsed<Config> {
  let text;
  try {
    if (statSync(path).size > MOST_BYTES) return fileFault('is larger than 32 MiB');
    text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    const code = errorCode(error) ?? 'unknown error';
    return fileFault(REASONS[code] ?? `cannot be read (${code})`);
  }
  return parseToml(text, environment, read, onUnset);
}

import { readSections, type Config } from './sections';
import type { Environment } from './table-reader';
import { parseToml, type Parsed } from './toml';

export function parseConfig(text: string, environment: Environment): Parsed<Config> {
  return parseToml(text, environment, readSections);
}

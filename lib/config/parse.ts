import { parse, TomlError } from 'smol-toml';
import { lineFinder } from './locate';
import { readSections, type Config } from './sections';
import { TableReader, type Environment } from './table-reader';

export interface ConfigFault {
  line: number | null;
  key: string | null;
  /** Never quotes a value, which may be a secret. */
  problem: string;
}

export type Parsed = { config: Config; faults?: undefined } | { faults: [ConfigFault, ...ConfigFault[]] };

export function fileFault(problem: string): Parsed {
  return { faults: [{ line: null, key: null, problem }] };
}

function syntaxFault(error: TomlError, text: string): ConfigFault {
  // The rest of the parser's message is an excerpt of the file.
  const reason = error.message.split('\n')[0]!.replace('Invalid TOML document: ', '');
  const key = /^\s*([\w.-]+)\s*=/.exec(text.split('\n')[error.line - 1] ?? '')?.[1] ?? null;
  return { line: error.line, key, problem: `is not valid TOML: ${reason}` };
}

export function parseConfig(text: string, environment: Environment): Parsed {
  let document;
  try {
    document = parse(text);
  } catch (error) {
    if (error instanceof TomlError) return { faults: [syntaxFault(error, text)] };
    throw error;
  }
  const reader = new TableReader(environment);
  const config = readSections(reader, document);
  if (reader.faults.length === 0) return { config };

  const lineOf = lineFinder(text);
  const faults = reader.faults.map(({ path, message }) => ({
    line: lineOf(path),
    key: path.filter((step) => typeof step === 'string').join('.'),
    problem: message,
  }));
  const [first, ...others] = faults.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return { faults: [first!, ...others] };
}

export function describeFault(fileName: string, { line, key, problem }: ConfigFault): string {
  const place = line ? `${fileName} line ${line}` : fileName;
  return key ? `${place}: ${key} ${problem}` : `${place} ${problem}`;
}

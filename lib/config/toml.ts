import { parse, TomlError } from 'smol-toml';
import { lineFinder, lineOfImpossibleDate } from './locate';
import { TableReader, type Environment } from './table-reader';

export interface ConfigFault {
  line: number | null;
  key: string | null;
  /** Never quotes a value, which may be a secret. */
  problem: string;
}

/** Makes the settings of one kind of file from its document, and leaves any faults with the reader. */
export type ReadDocument<Config> = (reader: TableReader, document: unknown) => Config;

export type Parsed<Config> =
  { config: Config; faults?: undefined } | { faults: [ConfigFault, ...ConfigFault[]] };

export function fileFault(problem: string): Parsed<never> {
  return { faults: [{ line: null, key: null, problem }] };
}

function syntaxFault(error: TomlError, text: string): ConfigFault {
  // The rest of the parser's message is an excerpt of the file.
  const reason = error.message.split('\n')[0]!.replace('Invalid TOML document: ', '');
  const key = /^\s*([\w.-]+)\s*=/.exec(text.split('\n')[error.line - 1] ?? '')?.[1] ?? null;
  return { line: error.line, key, problem: `is not valid TOML: ${reason}` };
}

export function parseToml<Config>(
  text: string,
  environment: Environment,
  read: ReadDocument<Config>,
): Parsed<Config> {
  let document;
  try {
    document = parse(text);
  } catch (error) {
    if (error instanceof TomlError) return { faults: [syntaxFault(error, text)] };
    throw error;
  }
  const dateLine = lineOfImpossibleDate(text);
  if (dateLine) return { faults: [{ line: dateLine, key: null, problem: 'has a date that does not exist' }] };
  const reader = new TableReader(environment);
  const config = read(reader, document);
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

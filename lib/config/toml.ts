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

/** What people do to a line that TOML then refuses in its own terms. */
const SLIPS: [sign: RegExp, advice: string][] = [
  [/\0/, 'the file looks like UTF-16; save it as UTF-8'],
  [/[=[,]\s*[“”„‘’]|^[^"]*"[^"]*[“”][^"]*$/, 'use straight quotes (") in place of curly ones'],
  [/"[^"]*\\[^"\\ntr]/, "put text with backslashes in single quotes, such as 'C:\\logs'"],
  [/^[^"'#]*[\u00a0\u2000-\u200b\u202f\u3000\ufeff]/, 'the line has a no-break or invisible space'],
  [/\r[^\n]/, 'lines must end in LF or CRLF, not in CR alone'],
  [/^\s*```/, 'remove the ``` lines that came with the example'],
  [/=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*$/, 'write true or false, in small letters'],
  [
    /^[\s\w.-]+=\s*(?!true|false)(\$|[a-z/]|\d+\s*[a-z]+(\d+[a-z]+)*\s*$)/i,
    'put text and durations in quotes',
  ],
  [/^\s*(;|\/\/)/, 'a comment starts with #'],
];

function syntaxFault(error: TomlError, text: string): ConfigFault {
  // The rest of the parser's message is an excerpt of the file.
  const reason = error.message.split('\n')[0]!.replace('Invalid TOML document: ', '');
  const written = text.split('\n')[error.line - 1]?.slice(0, 2000) ?? '';
  const key = /^\s*([\w.-]+)\s*=/.exec(written)?.[1] ?? null;
  const advice = SLIPS.find(([sign]) => sign.test(written))?.[1];
  return { line: error.line, key, problem: `is not valid TOML: ${advice ?? reason}` };
}

export function parseToml<Config>(
  text: string,
  environment: Environment,
  read: ReadDocument<Config>,
  onUnset?: (name: string) => void,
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
  const reader = new TableReader(environment, onUnset);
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

import { appendFileSync, chmodSync, existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';

interface Variable {
  name: string;
  value: string;
}

/** The format has no escape for a quote, so this takes the first kind that reads back the same. */
function lineOf({ name, value }: Variable): string {
  const escaped = value.replaceAll('\r', '\\r').replaceAll('\n', '\\n');
  const lines = [`'${value}'`, `"${escaped}"`, `\`${value}\``, value].map((quoted) => `${name}=${quoted}\n`);
  const line = lines.find((each) => parse(each)[name] === value);
  if (!line)
    throw new Error(`the value of ${name} has quotes that an environment file cannot hold; use --apply`);
  return line;
}

/** Adds to an environment file, which then only its owner can read. What it holds is never changed. */
export function saveSecrets(path: string, secrets: Variable[]): void {
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '';
  const known = parse(text);
  const clash = secrets.find(({ name, value }) => (known[name] ?? value) !== value);
  if (clash) throw new Error(`${path} has another value for ${clash.name}; remove it, or name another file`);
  const lines = secrets.filter(({ name }) => known[name] === undefined).map(lineOf);
  if (existsSync(path)) chmodSync(path, 0o600);
  appendFileSync(path, (/[^\n]$/.test(text) ? '\n' : '') + lines.join(''), { mode: 0o600 });
}

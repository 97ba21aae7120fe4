import { createHash } from 'node:crypto';
import { NoEquivalent } from '../draft';

const VARIABLE = /\$(?:\$|\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))/g;
// Between characters for private use, which YAML takes anywhere.
const UNSET = /\uE000(\w+)\uE001/g;

/** Works on a file's text, as Gatus does. A variable that is not set leaves a mark instead of nothing. */
export function expand(text: string, environment: Record<string, string | undefined>): string {
  return text.replace(VARIABLE, (_, braced?: string, bare?: string) => {
    const name = braced ?? bare;
    if (!name) return '$';
    return (Object.hasOwn(environment, name) ? environment[name] : undefined) ?? `\uE000${name}\uE001`;
  });
}

/** With the marks written as variables again, for the report. */
export const readable = (text: string) => text.replace(UNSET, '${$1}');

/** For a value that must be known at import. */
export function requireSet(text: string, at: string): string {
  const [, name] = new RegExp(UNSET.source).exec(text) ?? [];
  if (name) throw new NoEquivalent(`${at} needs the environment variable ${name}, which is not set`);
  return text;
}

/** What a field's schema accepts, made of 32 characters that nothing else has. */
const SHAPES = {
  word: (unique: string) => unique,
  url: (unique: string) => `https://unset.invalid/${unique}`,
  mailbox: (unique: string) => `${unique}@unset.invalid`,
  room: (unique: string) => `!${unique}`,
  digits: (unique: string) => BigInt(`0x${unique}`).toString(),
};
export type Shape = keyof typeof SHAPES;

/** Values that pass for unset variables while a draft is checked, and become `${NAME}` again in print. */
export class StandIns {
  readonly names = new Map<string, string>();

  /** `shape` is that of the whole field, so it holds for a variable at its start. */
  fill(text: string, shape: Shape = 'word'): string {
    return text.replace(UNSET, (_, name: string, offset: number) => {
      const unique = `f${createHash('sha256').update(name).digest('hex').slice(0, 31)}`;
      const standIn = SHAPES[offset === 0 ? shape : 'word'](unique);
      this.names.set(standIn, name);
      return standIn;
    });
  }
}

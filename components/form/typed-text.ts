import { z } from 'zod';
import { formatDuration, parseDuration } from '@/lib/platform/duration';
import type { Field } from './fields';

/** Stands among a form's values for input that has no meaning yet, so that the input is kept. */
export class Unreadable {
  constructor(
    readonly text: string,
    readonly message: string,
  ) {}
}

export const LITERAL_HINT = 'Compared exactly: 1 is a number, true a boolean, and "1" in quotes is text.';

const scalar = z.union([z.string(), z.number(), z.boolean()]);

function readLiteral(text: string): z.infer<typeof scalar> {
  try {
    const value = scalar.parse(JSON.parse(text));
    // An id of twenty digits would silently become another number.
    return Number.isInteger(value) && !Number.isSafeInteger(value) ? text : value;
  } catch {
    return text;
  }
}

function readDuration(text: string): number | Unreadable {
  if (/^(0|never|off)$/i.test(text)) return 0;
  return parseDuration(text) ?? new Unreadable(text, 'must be a time with its unit, such as 30s or 5m');
}

function readNumber(text: string): number | Unreadable {
  // A comma is a decimal mark unless it could be separating thousands.
  const plain = text.replace(/\s*%$/, '').replace(/^(-?\d+),(\d{1,2})$/, '$1.$2');
  const number = plain ? Number(plain) : NaN;
  return Number.isFinite(number) ? number : new Unreadable(text, 'must be a number');
}

/** The API's value for what was typed into a field. */
export function readTyped(field: Field, text: string): unknown {
  const trimmed = text.trim();
  if (field.control === 'list') return text.split(/[,\n]/).flatMap((item) => item.trim() || []);
  if (text === '') return field.blank;
  if (field.control === 'password') return text;
  if (trimmed === '') return field.blank;
  if (field.control === 'duration') return readDuration(trimmed);
  if (field.control === 'number') return readNumber(trimmed);
  return field.control === 'literal' ? readLiteral(trimmed) : text;
}

/** The text that `readTyped` reads back as this value. */
export function showValue(field: Field, value: unknown): string {
  if (value instanceof Unreadable) return value.text;
  if (Array.isArray(value)) return value.join(', ');
  const known = scalar.safeParse(value).data;
  if (known === undefined) return '';
  if (field.control === 'duration' && typeof known === 'number')
    return known ? formatDuration(known) : 'never';
  const needsQuotes = field.control === 'literal' && readTyped(field, String(known)) !== known;
  return needsQuotes ? JSON.stringify(known) : String(known);
}

/** The map for rows of names and values. Rows left empty do not count. */
export function readPairs(pairs: { name: string; value: string }[]): Record<string, string> | Unreadable {
  const entries = pairs
    .map(({ name, value }) => [name.trim(), value] as const)
    .filter((entry) => entry.join(''));
  const names = entries.map(([name]) => name.toLowerCase());
  if (names.includes('')) return new Unreadable('', 'each value needs a name');
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  return repeated ? new Unreadable('', `must name ${repeated} only once`) : Object.fromEntries(entries);
}

import type { z } from 'zod';
import type { FieldError } from '@/lib/platform/http/problem';
import { validate } from '@/lib/platform/validation';
import type { Field } from './fields';
import { Unreadable } from './typed-text';

/** A form holds the API's own body, and a control changes only its own path: the rest stays as it came. */
export type Values = Record<string, unknown>;
export type Path = (string | number)[];

export function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((within, key) => (within as Values | null | undefined)?.[key], value);
}

export function withValueAt(within: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const changed = withValueAt(valueAt(within, [key]), rest, value);
  if (Array.isArray(within)) return within.with(Number(key), changed);
  return { ...Object.fromEntries(entriesOf(within)), [key]: changed };
}

/** Leaves out what was typed for another kind. */
export function valuesOf(fields: Field[], values: Values): Values {
  return Object.fromEntries(fields.map(({ name }) => [name, values[name]]));
}

/** Whether a value says more than leaving the field out would. */
export function isSet(field: Field, value: unknown): boolean {
  if (typeof value === 'object') return entriesOf(value).length > 0;
  return value !== undefined && value !== (field.default ?? false);
}

export function isWithin(field: string, outer: string): boolean {
  return field === outer || field.startsWith(`${outer}.`);
}

function unreadableIn(value: unknown, path: string[]): FieldError[] {
  if (value instanceof Unreadable) return [{ field: path.join('.'), message: value.message }];
  return entriesOf(value).flatMap(([key, inner]) => unreadableIn(inner, [...path, key]));
}

/** What the server would say of this body, and what was typed that cannot be read. */
export function errorsIn(schema: z.ZodType, body: Values): FieldError[] {
  const unreadable = unreadableIn(body, []);
  const refused = (validate(schema, body).faults ?? [])
    .map(({ path, message }) => ({ field: path.join('.'), message }))
    .filter(({ field }) => !unreadable.some((error) => isWithin(field, error.field)));
  return [...unreadable, ...refused];
}

export function errorsWithin(errors: FieldError[], path: Path): FieldError[] {
  return errors.filter(({ field }) => isWithin(field, path.join('.')));
}

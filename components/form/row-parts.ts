import type { Field } from './fields';
import { valueAt } from './values';

/** A row of a list picks a subject, then a comparison where one applies; its flags are always shown. */
export function rowParts(fields: Field[]) {
  const flags = fields.filter(({ control }) => control === 'checkbox');
  const others = fields.filter((field) => !flags.includes(field));
  return {
    flags,
    subjects: others.filter(({ appliesTo }) => !appliesTo),
    comparisonsFor: (names: string[]) =>
      others.filter(({ appliesTo }) => appliesTo?.some((name) => names.includes(name))),
  };
}

/**
 * The names that a row shows, given those it should keep showing: one subject at least, and a
 * comparison exactly when a subject takes one.
 */
export function completePicks(fields: Field[], picks: string[]): string[] {
  const { subjects, comparisonsFor } = rowParts(fields);
  const pickedOrFirst = (options: Field[]) => {
    const names = options.map(({ name }) => name);
    const picked = picks.filter((name) => names.includes(name));
    return picked.length > 0 ? picked : names.slice(0, 1);
  };
  const pickedSubjects = pickedOrFirst(subjects);
  return [...pickedSubjects, ...pickedOrFirst(comparisonsFor(pickedSubjects))];
}

/** The names that a stored row shows. One made through the API may assert several things at once. */
export function picksOf(fields: Field[], row: unknown): string[] {
  const set = fields.filter(({ name, control }) => control !== 'checkbox' && valueAt(row, [name]) != null);
  const names = set.map(({ name }) => name);
  return [...new Set([...completePicks(fields, names), ...names])];
}

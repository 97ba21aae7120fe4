import type { z } from 'zod';

export type Schema = z.core.JSONSchema.JSONSchema;

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  boolean: '`true` or `false`',
  number: 'number',
  integer: 'whole number',
  object: 'table',
};

const code = (value: unknown) => `\`${JSON.stringify(value)}\``;
const figure = (value: number) => value.toLocaleString('en');

/** The forms that a value may take, with unions flattened. */
function formsOf(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(formsOf) ?? [schema];
}

/** The tables that a key takes, alone or in a list. Several are kinds of one thing. */
export function tablesOf(schema: Schema): { tables: Schema[]; isList: boolean } {
  const forms = formsOf(schema);
  const list = forms.find(({ items }) => items)?.items as Schema | undefined;
  return { tables: (list ? formsOf(list) : forms).filter(({ properties }) => properties), isList: !!list };
}

function boundsOf({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: Schema): string[] {
  const bounds = { from: minimum, above: exclusiveMinimum, 'up to': maximum, below: exclusiveMaximum };
  return Object.entries(bounds).flatMap(([word, bound]) =>
    typeof bound === 'number' && Math.abs(bound) < Number.MAX_SAFE_INTEGER ? `${word} ${figure(bound)}` : [],
  );
}

function describeForm(form: Schema): string[] {
  if (form.enum) return form.enum.map(code);
  if (form.const !== undefined) return [code(form.const)];
  // Texts keep a pattern only as durations, or as the `${NAME}` that may stand for any choice.
  if (form.pattern) return form.pattern.startsWith('^') ? ['duration'] : [];
  return [form.type ?? []]
    .flat()
    .flatMap((type) => (TYPE_WORDS[type] ? [TYPE_WORDS[type], ...boundsOf(form)].join(' ') : []));
}

function describeValue(schema: Schema): string {
  const forms = formsOf(schema);
  const list = forms.find(({ items }) => items)?.items as Schema | undefined;
  if (list) return `list: ${describeValue(list)}`;
  return [...new Set(forms.flatMap(describeForm))].join(', ');
}

/** A Markdown row for each key. The keys of an inner table follow it, under dotted names. */
export function keyRows({ properties = {}, required = [] }: Schema, prefix = ''): string[] {
  return Object.entries(properties as Record<string, Schema>).flatMap(([key, schema]) => {
    const name = required.includes(key) ? `**\`${prefix}${key}\`**` : `\`${prefix}${key}\``;
    const notes = [
      schema.description?.replace(/^A duration, such as.*/, '').replace(/(?<=[^.])$/, '.'),
      schema.default !== undefined && `Default: ${code(schema.default)}.`,
    ];
    const cells = [name, describeValue(schema), notes.filter(Boolean).join(' ')];
    const row = `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
    return [row, ...tablesOf(schema).tables.flatMap((table) => keyRows(table, `${prefix}${key}.`))];
  });
}

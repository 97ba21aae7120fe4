import { z } from 'zod';
import { formatDuration } from '@/lib/platform/duration';
import { fileKey, isDurationField } from './keys';
import { TABLES } from './sections';

type Schema = z.core.JSONSchema.JSONSchema;

const VARIABLE = '\\$\\{[A-Za-z_][A-Za-z0-9_]*\\}';
const DURATION = `^\\s*([0-9.]+\\s*[A-Za-z]+\\s*)+$|${VARIABLE}`;

// What is known of a text's form holds only once its variables are filled in. The rest is for forms.
const LEFT_OUT = ['pattern', 'format', 'minLength', 'propertyNames', 'widget', 'prominent', 'appliesTo'];

function durationSchema({ title, description, default: ms }: Schema): Schema {
  const about = [title, description].filter(Boolean).join('. ') || 'A duration, such as "30s" or "1h30m"';
  return {
    description: about,
    type: 'string',
    pattern: DURATION,
    ...(typeof ms === 'number' && { default: formatDuration(ms) }),
  };
}

function propertiesInFile(properties: NonNullable<Schema['properties']>) {
  return Object.fromEntries(
    Object.entries(properties as Record<string, Schema>).map(([field, schema]) => [
      fileKey(field),
      isDurationField(field) ? durationSchema(schema) : inFile(schema),
    ]),
  );
}

/** Turns the schema of an API field into that of its spelling in the file. */
function inFile({ title, description, placeholder, mayBeOff, default: fallback, ...given }: Schema): Schema {
  const about = [title, description].filter(Boolean).join('. ');
  const notes = {
    ...(about && { description: about }),
    // A table's default is in the API's spelling, and its keys state their own.
    ...(fallback !== undefined && typeof fallback !== 'object' && { default: fallback }),
  };
  const schema: Schema = Object.fromEntries(Object.entries(given).filter(([key]) => !LEFT_OUT.includes(key)));
  for (const key of ['anyOf', 'oneOf', 'allOf'] as const)
    schema[key] &&= schema[key].filter(({ type }) => type !== 'null').map(inFile);
  if (schema.properties) schema.properties = propertiesInFile(schema.properties);
  if (schema.required) schema.required = schema.required.map(fileKey);
  if (typeof schema.additionalProperties === 'object')
    schema.additionalProperties = inFile(schema.additionalProperties);

  if (mayBeOff) return { ...notes, anyOf: [schema, { enum: [false, 'off'] }] };
  if (schema.enum) return { ...notes, anyOf: [schema, { type: 'string', pattern: VARIABLE }] };
  if (schema.type !== 'array' || !schema.items) return { ...notes, ...schema };
  const items = inFile(schema.items as Schema);
  // One value stands for a list of one. Tables are left out of that, for clearer messages in editors.
  const list = { ...schema, items };
  return items.properties || items.oneOf ? { ...notes, ...list } : { ...notes, anyOf: [list, items] };
}

/** kogut.toml in its usual spelling, in the draft that Taplo and most editors read. */
export function configJsonSchema(): Record<string, unknown> {
  const properties = Object.values(TABLES).map(({ key, description, schema }) => {
    const options = { io: 'input', target: 'draft-7', unrepresentable: 'any' } as const;
    const { $schema, ...generated } = z.toJSONSchema(schema, options);
    return [key, { ...inFile(generated), description }] as const;
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'kogut.toml',
    type: 'object',
    properties: Object.fromEntries(properties),
    additionalProperties: false,
  };
}

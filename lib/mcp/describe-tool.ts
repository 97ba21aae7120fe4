import type { Tool as ListedTool } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Tool } from './tool';

type JsonSchema = z.core.JSONSchema.BaseSchema;

/** Every listed byte is read by the model in every conversation, so what tells it nothing goes. */
function trim({ jsonSchema: schema }: { jsonSchema: JsonSchema }): void {
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  for (const key of ['items', 'additionalProperties']) {
    if (JSON.stringify(schema[key]) === '{}') delete schema[key];
  }
  for (const key of ['pattern', 'minLength', 'maxLength', 'propertyNames', 'title']) delete schema[key];
  if (schema.allOf?.every((part) => part.pattern)) delete schema.allOf;
}

function jsonSchemaOf(object: z.ZodObject) {
  const schema = z.toJSONSchema(object, { io: 'input', override: trim });
  delete schema.$schema;
  return schema as ListedTool['inputSchema'];
}

/** A tool as `tools/list` shows it. */
export function describeTool({ name, description, changes, input, output }: Tool): ListedTool {
  const effects = changes && { destructiveHint: changes.destructive, idempotentHint: changes.idempotent };
  return {
    name,
    description,
    inputSchema: jsonSchemaOf(input),
    outputSchema: jsonSchemaOf(output),
    annotations: { readOnlyHint: !changes, ...effects, openWorldHint: false },
  };
}

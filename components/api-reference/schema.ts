/** As much of JSON Schema as kogut's own document uses. */
export interface Schema {
  type?: string | string[];
  title?: string;
  description?: string;
  placeholder?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  examples?: unknown[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema | boolean;
  prefixItems?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
}

const schemaOr = (given: Schema | boolean | undefined): Schema => (typeof given === 'object' ? given : {});

/** The forms that a value may take, each with what the union says of them all. */
export function formsOf({ anyOf, oneOf, allOf, ...own }: Schema): Schema[] {
  // A string with several patterns has an allOf too.
  if (allOf?.some((part) => part.properties)) {
    const properties = Object.fromEntries(allOf.flatMap((part) => Object.entries(part.properties ?? {})));
    return [{ ...own, type: 'object', properties, required: allOf.flatMap((part) => part.required ?? []) }];
  }
  const union = anyOf ?? oneOf;
  if (union) return union.flatMap(formsOf).map((form) => ({ ...form, ...own }));
  return Array.isArray(own.type) ? own.type.map((type) => ({ ...own, type })) : [own];
}

function nameOf(form: Schema): string {
  if ('const' in form) return JSON.stringify(form.const);
  if (form.enum) return form.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (form.prefixItems) return `[${form.prefixItems.map(typeOf).join(', ')}]`;
  if (form.type === 'array') return `list of ${innerTypeOf(form.items)}`;
  if (form.type === 'object' && !form.properties) return `map of ${innerTypeOf(form.additionalProperties)}`;
  return String(form.type ?? 'anything');
}

function innerTypeOf(inner: Schema | boolean | undefined): string {
  const type = typeOf(schemaOr(inner));
  return type.includes('|') ? `(${type})` : type;
}

export function typeOf(schema: Schema): string {
  return [...new Set(formsOf(schema).map(nameOf))].join(' | ');
}

/** The objects with named fields that a value is, or holds in a list or a map. */
export function objectsOf(schema: Schema): Schema[] {
  return formsOf(schema).flatMap((form) => {
    if (form.properties) return form;
    const inner = form.items ?? form.additionalProperties;
    return typeof inner === 'object' ? objectsOf(inner) : [];
  });
}

/** What tells one object of a union from the others, such as its `kind`. */
export function labelOf({ properties = {} }: Schema): string | undefined {
  const fixed = Object.values(properties).find((field) => 'const' in field || field.enum?.length === 1);
  return fixed && String(fixed.const ?? fixed.enum?.[0]);
}

// Whole numbers come with the bounds of a double, which say nothing.
const isBound = (limit: number | undefined) =>
  limit !== undefined && Math.abs(limit) < Number.MAX_SAFE_INTEGER;

export function limitsOf(schema: Schema): string {
  const { minimum, maximum, maxLength, maxItems, default: fallback } = formsOf(schema)[0] ?? {};
  const limits = [
    isBound(minimum) && `from ${minimum}`,
    isBound(maximum) && `up to ${maximum}`,
    maxLength && `up to ${maxLength} characters`,
    maxItems && `up to ${maxItems} items`,
    fallback !== undefined && `${JSON.stringify(fallback)} by default`,
  ];
  return limits.filter(Boolean).join(', ');
}

/** The least value that has the schema's shape, with `…` where the reader must fill in. */
export function exampleOf(schema: Schema): unknown {
  const form = formsOf(schema)[0] ?? {};
  const { type, properties = {}, required = [], minimum } = form;
  if ('const' in form || form.enum) return form.const ?? form.enum?.[0];
  if (type === 'object')
    return Object.fromEntries(required.map((name) => [name, exampleOf(properties[name] ?? {})]));
  if (type === 'array') return [exampleOf(schemaOr(form.items))];
  if (type === 'integer' || type === 'number') return isBound(minimum) ? minimum : 0;
  return type === 'boolean' ? true : (form.placeholder ?? '…');
}

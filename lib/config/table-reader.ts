import { closest, distance } from 'fastest-levenshtein';
import { z } from 'zod';
import { parseDuration } from '@/lib/platform/duration';
import { validate, type Fault } from '@/lib/platform/validation';
import { comparableKey, fileKey, isDurationField } from './keys';

type Path = PropertyKey[];
type Table = Record<string, unknown>;
export type Environment = Record<string, string | undefined>;

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** The schema that says what shape a value has, under its optional, default and preprocessing layers. */
function shapeOf(schema: z.core.$ZodType, value: unknown): z.core.$ZodType {
  if (schema instanceof z.ZodPipe) {
    return shapeOf(schema.in instanceof z.ZodTransform ? schema.out : schema.in, value);
  }
  if (schema instanceof z.ZodDiscriminatedUnion && isTable(value)) {
    const kind = Object.entries(value).find(([key]) => comparableKey(key) === 'kind')?.[1];
    const isMeant = (option: z.core.$ZodType) =>
      option instanceof z.ZodObject &&
      typeof kind === 'string' &&
      z.safeParse(option.shape.kind, kind.trim().toLowerCase()).success;
    return schema.options.find(isMeant) ?? schema;
  }
  const { def } = schema._zod;
  return 'innerType' in def ? shapeOf(def.innerType as z.core.$ZodType, value) : schema;
}

const fieldsByKey = new WeakMap<z.ZodObject, Map<string, string>>();

function fieldsOf(schema: z.ZodObject): Map<string, string> {
  const fields =
    fieldsByKey.get(schema) ??
    new Map(Object.keys(schema.shape).map((field) => [comparableKey(fileKey(field)), field]));
  fieldsByKey.set(schema, fields);
  return fields;
}

function unknownKeyMessage(key: string, schema: z.ZodObject): string {
  const meant = closest(key.toLowerCase(), Object.keys(schema.shape).map(fileKey));
  const isNear = distance(key.toLowerCase(), meant) <= Math.max(2, meant.length / 2);
  return `is not a known key${isNear ? `; did you mean ${meant}?` : ''}`;
}

/** Reads TOML tables with the API's own schemas, and collects every fault on the way. */
export class TableReader {
  readonly faults: Fault[] = [];

  constructor(private readonly environment: Environment) {}

  /** `implied` holds the fields that the table's place in the file decides; its own keys win. */
  read<Schema extends z.ZodType>(schema: Schema, table: unknown, path: Path, implied: Table = {}) {
    const faultsBefore = this.faults.length;
    const converted = this.convert(schema, table, path);
    if (this.faults.length > faultsBefore) return undefined;
    const result = validate(schema, isTable(converted) ? { ...implied, ...converted } : converted);
    if (!result.faults) return result.value;
    for (const fault of result.faults) {
      const keys = fault.path.map((step) => (typeof step === 'string' ? fileKey(step) : step));
      this.fault([...path, ...keys], fault.message.replace('an object', 'a table'));
    }
    return undefined;
  }

  fault(path: Path, message: string): void {
    this.faults.push({ path, message });
  }

  private convert(schema: z.core.$ZodType, value: unknown, path: Path): unknown {
    const shape = shapeOf(schema, value);
    // Tables that are read on their own, later.
    if (shape instanceof z.ZodUnknown) return value;
    if (shape instanceof z.ZodArray) {
      // One value stands for a list of one, and `[service]` for `[[service]]`.
      const items: unknown[] = Array.isArray(value) ? value : [value];
      return items.map((item, index) => this.convert(shape.element, item, [...path, index]));
    }
    if (typeof value === 'string') return this.substitute(value, path);
    if (!isTable(value)) return value;
    if (shape instanceof z.ZodObject) return this.convertTable(shape, value, path);
    if (!(shape instanceof z.ZodRecord)) return value;
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([key, item]) => [key, this.convert(shape.valueType, item, [...path, key])]),
    );
  }

  private convertTable(schema: z.ZodObject, table: Table, path: Path): Table {
    const converted: Table = {};
    for (const [key, value] of Object.entries(table)) {
      const field = fieldsOf(schema).get(comparableKey(key));
      const at = [...path, key];
      if (!field) this.fault(at, unknownKeyMessage(key, schema));
      else if (field in converted) this.fault(at, 'is given twice');
      else if (isDurationField(field)) converted[field] = this.convertDuration(value, at);
      else converted[field] = this.convert(schema.shape[field] as z.ZodType, value, at);
    }
    return converted;
  }

  private convertDuration(value: unknown, path: Path): number | null {
    const ms = typeof value === 'string' ? parseDuration(this.substitute(value, path)) : null;
    if (ms === null)
      this.fault(path, 'must be a duration with its unit, in quotes, such as "30s" or "1h30m"');
    return ms;
  }

  // After parsing, so that a quote or a line break in a secret cannot change the file's structure.
  private substitute(text: string, path: Path): string {
    return text.replace(/\$(\$?)\{([A-Za-z_]\w*)\}/g, (whole, escaped: string, name: string) => {
      if (escaped) return whole.slice(1);
      const value = Object.hasOwn(this.environment, name) ? this.environment[name] : undefined;
      if (!value) this.fault(path, `needs the environment variable ${name}, which is not set`);
      return value ?? '';
    });
  }
}

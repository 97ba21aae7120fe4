/** Reads `db.ok`, `$.items[0].id` or `checks["db.main"].up` as its keys; `$` is the whole document. */
export function parseJsonPath(path: string): string[] | null {
  const rest = path.replace(/^\$(?=$|[.[])/, '').replace(/^(?=[^.[])/, '.');
  const step = /\.([^.[\]]+)|\.?\[\s*(?:(-?\d+)|"([^"]*)"|'([^']*)')\s*\]/y;
  const keys: string[] = [];
  while (step.lastIndex < rest.length) {
    const match = step.exec(rest);
    if (!match) return null;
    keys.push(match[1] ?? match[2] ?? match[3] ?? match[4] ?? '');
  }
  return keys;
}

/** The value at a path, or undefined. A list has a `length`, and negative positions count from its end. */
export function valueAt(document: unknown, keys: string[]): unknown {
  let value = document;
  for (const key of keys) {
    if (typeof value !== 'object' || value === null) return undefined;
    if (Array.isArray(value) && /^-\d+$/.test(key)) value = value.at(Number(key));
    else value = Object.hasOwn(value, key) ? (value as Record<string, unknown>)[key] : undefined;
  }
  return value;
}

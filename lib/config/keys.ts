export function isDurationField(field: string): boolean {
  return field.endsWith('Ms');
}

/** The file's key for an API field: `responseTimeBelowMs` is `response_time_below`. */
export function fileKey(field: string): string {
  return field.replace(/Ms$/, '').replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** Keys are compared without letter case and separators. */
export function comparableKey(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, '');
}

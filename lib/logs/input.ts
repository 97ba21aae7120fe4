/** `user.id=42 http.route="/a b"`: the form of the `attributes` filter. A quoted part is a JSON string. */
const PART = String.raw`"(?:[^"\\]|\\.)*"`;
const PAIR = new RegExp(String.raw`\s*(${PART}|[^\s="]+)\s*=\s*(${PART}(?!\S)|[^\s"]\S*)\s*`, 'y');

export type AttributePair = [key: string, value: string];

const unquoted = (part: string) => (part.startsWith('"') ? (JSON.parse(part) as string) : part);
const quoted = (part: string) => (/^[^\s="]+$/.test(part) ? part : JSON.stringify(part));

/** Null when the text is not such a list. */
export function parseAttributes(text: string): AttributePair[] | null {
  const pairs: AttributePair[] = [];
  try {
    for (PAIR.lastIndex = 0; PAIR.lastIndex < text.length;) {
      const found = PAIR.exec(text);
      if (!found) return null;
      pairs.push([unquoted(found[1]!), unquoted(found[2]!)]);
    }
  } catch {
    return null;
  }
  return pairs;
}

export function formatAttributes(pairs: AttributePair[]): string {
  return pairs.map(([key, value]) => `${quoted(key)}=${quoted(value)}`).join(' ');
}

/** What the filter compares a value as: lists and maps are JSON, and null is the empty text. */
export function attributeText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  return JSON.stringify(value);
}

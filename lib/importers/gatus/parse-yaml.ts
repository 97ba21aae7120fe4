import { isAlias, isMap, isScalar, LineCounter, parseDocument, type ParsedNode, type YAMLMap } from 'yaml';
import { Value, type Content } from './value';

// Far above 10,000 endpoints that share their defaults.
const MOST_VALUES = 5_000_000;
const MOST_CHARACTERS = 200_000_000;

/** Every scalar stays text, so `23:00` and a chat id with a leading zero arrive as written. */
export function parseYaml(text: string, file: string): Value {
  try {
    return readDocument(text, file);
  } catch (cause) {
    // The library descends by recursion, and has no limit on depth.
    if (cause instanceof RangeError) throw new Error(`${file}: the YAML is nested too deeply`, { cause });
    throw cause;
  }
}

function readDocument(text: string, file: string): Value {
  const lineCounter = new LineCounter();
  const options = { schema: 'failsafe', lineCounter, prettyErrors: false, uniqueKeys: false };
  const { contents, errors } = parseDocument(text, options);
  const place = (offset: number) => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = errors;
  if (error?.code === 'MULTIPLE_DOCS')
    throw new Error(`${place(error.pos[0])}: a second document starts here, which Gatus would not read`);
  if (error) {
    const hint = /(^ *|[:-])\u00A0/m.test(text)
      ? '. The file has no-break spaces where YAML needs plain ones'
      : '';
    throw new Error(`${place(error.pos[0])}: this is not valid YAML. ${error.message}${hint}`);
  }

  // An alias shares its anchor's value, and counts as if it were written out.
  const anchors = new Map<string, { value: Value; values: number; characters: number }>();
  const total = { values: 0, characters: 0 };

  function follow(name: string, at: string): Value {
    const anchor = anchors.get(name);
    if (!anchor) throw new Error(`${at}: no anchor &${name} ends before this line in this file`);
    total.values += anchor.values;
    total.characters += anchor.characters;
    if (total.values > MOST_VALUES || total.characters > MOST_CHARACTERS)
      throw new Error(`${at}: the aliases expand to more than 5 million values or 200 MB`);
    return anchor.value;
  }

  function keysOf({ items }: YAMLMap.Parsed, at: string): Map<string, Value> {
    const merged = new Map<string, Value>();
    const own = new Map<string, Value>();
    for (const pair of items) {
      const key = convert(pair.key, at);
      const value = convert(pair.value, key.at);
      if (typeof key.content !== 'string') continue;
      if (own.has(key.content)) throw new Error(`${key.at}: the key ${key.content} is given twice`);
      if (key.content !== '<<') own.set(key.content, value);
      else for (const [name, inherited] of inherit(value)) if (!merged.has(name)) merged.set(name, inherited);
    }
    return new Map([...merged, ...own]);
  }

  function contentOf(node: Exclude<ParsedNode, { resolve: unknown }>, at: string): Content {
    if (isMap(node)) return keysOf(node, at);
    if (!isScalar(node)) return node.items.map((item) => convert(item, at));
    total.characters += node.source.length;
    return node.type === 'PLAIN' && /^(~|null|)$/i.test(node.source) ? null : node.source;
  }

  function convert(node: ParsedNode | null, around: string): Value {
    if (!node?.range) return new Value(null, around);
    const at = place(node.range[0]);
    if (isAlias(node)) return follow(node.source, at);
    const { values, characters } = total;
    total.values++;
    const value = new Value(contentOf(node, at), at);
    if (node.anchor)
      anchors.set(node.anchor, {
        value,
        values: total.values - values,
        characters: total.characters - characters,
      });
    return value;
  }

  return convert(contents, `${file}:1`);
}

function inherit(sources: Value): [string, Value][] {
  return sources.list().flatMap(({ content }) => {
    if (content instanceof Map) return [...content];
    throw new Error(`${sources.at}: << can merge only something that has keys`);
  });
}

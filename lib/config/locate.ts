import { ParseError, parseTOML, type AST } from 'toml-eslint-parser';
import { comparableKey } from './keys';

type Path = readonly PropertyKey[];

/** Deeper than any key of the file. Noting every level of a longer one would take quadratic time. */
const DEEPEST = 16;

// `[service]` and the first `[[service]]` are the same place, so a first index is left out.
function placeOf(path: Path): string {
  return path
    .filter((step) => step !== 0)
    .map((step) => comparableKey(String(step)))
    .join('\n');
}

/** The quick parser takes 30 February for a day in March. This slow one is asked only when there may be such a date. */
export function lineOfImpossibleDate(text: string): number | null {
  if (!/\d{4}-(02-(29|3)|(0[469]|11)-31)/.test(text)) return null;
  try {
    parseTOML(text, { tomlVersion: '1.1' });
    return null;
  } catch (error) {
    if (error instanceof ParseError) return error.lineNumber;
    throw error;
  }
}

/** Finds the line of a key, or of the nearest table around it when the key is missing. */
export function lineFinder(text: string): (path: Path) => number | null {
  const lines = new Map<string, number>();

  function visit(node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode, parent: Path) {
    let path = parent;
    if (node.type === 'TOMLTable') path = node.resolvedKey;
    if (node.type === 'TOMLKeyValue') {
      path = [...parent, ...node.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value))];
    }
    for (let length = 1; length <= Math.min(path.length, DEEPEST); length++) {
      const place = placeOf(path.slice(0, length));
      if (!lines.has(place)) lines.set(place, node.loc.start.line);
    }
    if (path.length > DEEPEST) return;
    if (node.type === 'TOMLKeyValue') visit(node.value, path);
    else if (node.type === 'TOMLArray') node.elements.forEach((item, index) => visit(item, [...path, index]));
    else if (node.type !== 'TOMLValue') node.body.forEach((child) => visit(child, path));
  }

  for (const node of parseTOML(text, { tomlVersion: '1.1' }).body[0].body) visit(node, []);

  return (path) => {
    for (let length = path.length; length > 0; length--) {
      const line = lines.get(placeOf(path.slice(0, length)));
      if (line) return line;
    }
    return null;
  };
}

import { LONGEST_QUERY } from './statistics';

// The server cuts long queries, so whatever opens may also end with the text.
const TOKEN = new RegExp(
  [
    /(?<comment>--[^\n\r]*|\/\*(?:(?!\/\*).)*?\*\/|\/\*.*)/,
    /e'(?:[^'\\]|\\.?|''|'\s*\n\s*')*'?|'(?:[^']|'')*'?/,
    /(?<tag>\$(?:[\p{L}_][\p{L}\d_]*)?\$).*?(?:\k<tag>|$)/u,
    /(?<kept>"[^"]*"?|[\p{L}_][\p{L}\d_$]*|\$\d+)/u,
    /\.?\d(?:e[+-]|[\w.])*/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gisu',
);

/** A query on one line, with `?` for each string and number, and no comments. */
export function withoutLiterals(query: string): string {
  const bare = query.replace(TOKEN, (_token, comment?: string, _tag?: string, kept?: string) =>
    comment ? ' ' : (kept ?? '?'),
  );
  const line = bare.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line.slice(0, LONGEST_QUERY).replace(/\p{Surrogate}/gu, '');
}

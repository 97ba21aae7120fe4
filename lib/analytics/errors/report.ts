import { storable } from '@/lib/platform/database/storable';
import type { ErrorBody } from './fields';

export interface ErrorReport {
  /** Equal for reports of the same bug. */
  signature: string;
  message: string;
  place: string | null;
  stack: string | null;
}

const LONGEST = { message: 500, source: 500, stack: 4000 };

const EXTENSION = /\b(?:(?:chrome|moz|safari|safari-web|ms-browser)-extension|webkit-masked-url):/i;
const BROWSER_PREFIX =
  /^(?:(?:uncaught(?: exception:| \(in promise\))?|unhandled (?:promise )?rejection:|Error:)\s+)+/i;
const FRAME = /(?:^[ \t]*at (?:.*?\()?|@)(\w+:\/\/\S+?):(\d+):(\d+)\)?$/m;

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
// The number of a minified framework error is all that tells it from another.
const NUMBER = /(?<![a-z\d]|error #)\d+(?:[.,]\d+)*/gi;

/** Removes queries, fragments of URLs and their passwords. A frame keeps its line and column. */
function withoutQueries(text: string): string {
  return text.replace(/\S+/g, (word) => {
    const start = word.search(word.includes('=') ? /[?#]/ : /\?[^.?)'"`,]/);
    const ending = () => /(?::\d{1,9}){2}\)?$|[)'"`,]{1,3}$/.exec(word.slice(start))?.[0] ?? '';
    return (start < 0 ? word : word.slice(0, start) + ending()).replace(/:\/\/[^/@]*@/, '://');
  });
}

const isId = (word: string) => /\d/.test(word) && (/^[\da-f]+$/i.test(word) || /\d[a-z]+\d/i.test(word));

function withoutIds(text: string): string {
  return text
    .replace(UUID, '0')
    .replace(/[a-z\d]{6,}/gi, (word) => (isId(word) ? '0' : word))
    .replace(NUMBER, '0');
}

/** As bundlers name files: `main.3f9a2c1b.js`, `index-BxK_a-Zq.js` or `0f3a9c1d77e2.js`. */
function withoutContentHash(text: string): string {
  return text.replace(
    /(?:(?<=-)[\w-]{8}|(?<![\w~])[\w~]{8,})(?=(?:\.chunk|\.min|\.bundle)?\.(?:m?js|css)\b)/g,
    (hash) => (/\d|.[A-Z].*[A-Z]/.test(hash) || (hash.length === 8 && /[A-Z]/.test(hash)) ? '*' : hash),
  );
}

function locate({ source, line, column }: ErrorBody, stack: string) {
  const [, script = '', ...position] = FRAME.exec(stack) ?? [];
  const [url, at] = source?.trim() ? [source.trim(), [line, column]] : [script, position];
  const file = storable(withoutQueries(url.replace(/[?#].*/s, '')), LONGEST.source).replace(/\s+/g, ' ');
  if (!file) return { place: null, key: '' };
  const path = file.replace(/^(https?:\/\/)www\./, '$1');
  const unhashed = withoutContentHash(path);
  // Browsers disagree about columns, and a bundle's lines move with every build.
  const key = `${withoutIds(unhashed)}:${unhashed === path ? (at[0] ?? 0) : 0}`;
  return { place: [file, ...at.filter(Boolean)].join(':'), key };
}

export function readErrorReport(body: ErrorBody): ErrorReport | 'extension' {
  if (EXTENSION.test(`${body.source} ${body.stack}`)) return 'extension';
  const said = withoutQueries(body.message)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(BROWSER_PREFIX, '');
  const message = storable(said, LONGEST.message) || '(no message)';
  const stack = storable(withoutQueries(body.stack ?? '').trimEnd(), LONGEST.stack);
  const { place, key } = locate(body, stack);
  return {
    signature: `${withoutIds(withoutContentHash(message))}\n${key}`,
    message,
    place,
    stack: stack || null,
  };
}

import { refuse, type Syntax } from './syntax';

type Literal = Pick<Syntax, 'text' | 'position'>;

const UNIT_MS: Record<string, number> = { ms: 1, s: 1e3, m: 6e4, h: 36e5, d: 864e5, w: 6048e5, y: 31_536e6 };

/** A number without its sign. A duration counts in seconds. */
export function readMagnitude(node: Literal): number {
  const text = /[\w.]+(?:[+-][\d_]+)?$/.exec(node.text)![0].toLowerCase().replaceAll('_', '');
  if (text === 'inf') return Infinity;
  if (text === 'nan') return NaN;
  if (/^0[0-7]+$/.test(text)) return parseInt(text, 8);
  const value = /^(\d+(ms|[smhdwy]))+$/.test(text)
    ? [...text.matchAll(/(\d+)(\D+)/g)].reduce(
        (ms, [, count, unit]) => ms + Number(count) * UNIT_MS[unit!]!,
        0,
      ) / 1000
    : Number(text);
  return Number.isFinite(value) ? value : refuse(node, `bad number or duration "${node.text}"`);
}

const ESCAPES: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
};
const ESCAPE = /((?:\\x[\da-fA-F]{2}|\\[0-3][0-7]{2})+)|\\(u[\da-fA-F]{4}|U[\da-fA-F]{8}|[^])/g;
const STRAY_BYTE = 0xdc00;
const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Bytes that are not UTF-8 become lone surrogates, which equal no stored text. */
function decodeBytes(escapes: string): string {
  const codes = escapes.split('\\').slice(1);
  const bytes = codes.map((code) => (code[0] === 'x' ? parseInt(code.slice(1), 16) : parseInt(code, 8)));
  try {
    return utf8.decode(Uint8Array.from(bytes));
  } catch {
    return bytes.map((byte) => String.fromCharCode(byte < 0x80 ? byte : STRAY_BYTE + byte)).join('');
  }
}

export function readString(node: Literal): string {
  const mark = node.text[0]!;
  const body = node.text.slice(1, -1);
  if (mark === '`') return body;
  if (node.text.slice(1).replace(/\\[^]/g, '').at(-1) !== mark) refuse(node, 'unterminated quoted string');
  return body.replace(ESCAPE, (escape, bytes: string | undefined, code: string) => {
    if (bytes) return decodeBytes(bytes);
    if (code === mark) return mark;
    if (code.length === 1) return ESCAPES[code] ?? refuse(node, `unknown escape sequence ${escape}`);
    const point = parseInt(code.slice(1), 16);
    if (point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
      refuse(node, `${escape} is not a Unicode character`);
    return String.fromCodePoint(point);
  });
}

/** Text as a message shows it. */
export const quote = (text: string) => JSON.stringify(text).replace(/\\udc([89a-f][\da-f])/g, '\\x$1');

export const isLabelName = (name: string) => name !== '' && !/\p{Surrogate}/u.test(name);

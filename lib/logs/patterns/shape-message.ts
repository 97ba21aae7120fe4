import { stripVTControlCharacters } from 'node:util';

/** No more of an entry is read, whatever its length. */
const LONGEST_ENTRY = 64 * 1024;
const LONGEST_LINE = 2000;

const MESSAGE_KEYS = ['msg', 'message', 'Message', 'event', '@mt', '@m', '@message', 'log', 'error', 'err'];
const LOGFMT_MESSAGE = /(?:^| )(?:msg|message)=(?:"((?:[^"\\]|\\.)*)|(\S+))/;
const LOGFMT = /^[\w.@-]{1,40}=/;
const EXCEPTION = /^(?:[a-z_][\w$]*\.){0,12}(?:[A-Z][\w$]{0,80})?(?:Error|Exception)\b/m;

type Fields = Record<string, unknown>;

export function plainText(body: string): string {
  const text = body.slice(0, LONGEST_ENTRY);
  return (text.includes('\x1b') ? stripVTControlCharacters(text) : text).trim();
}

export function jsonFields(text: string): Fields | null {
  // A parse that fails costs ten lines' time, so dumps such as {id=1} are not tried.
  if (!text.endsWith('}') || !/^\{\s*"/.test(text)) return null;
  try {
    return JSON.parse(text) as Fields;
  } catch {
    return null;
  }
}

function messageOf(text: string): string {
  const fields = jsonFields(text);
  if (fields) {
    const key = MESSAGE_KEYS.find((name) => typeof fields[name] === 'string' && fields[name]);
    return key ? plainText(fields[key] as string) : Object.keys(fields).sort().join('=… ') + '=…';
  }
  // JSON that was cut short still has its message.
  if (text.startsWith('{"')) return /"(?:msg|message)": ?"((?:[^"\\]|\\.){1,2000})/.exec(text)?.[1] ?? text;
  const found = LOGFMT.test(text) && LOGFMT_MESSAGE.exec(text.slice(0, LONGEST_LINE));
  return found ? (found[1]?.replaceAll('\\"', '"') ?? found[2]!) : text;
}

/** The one line that says what an entry is about. Of a stack trace that is its head, never its frames. */
export function headOf(body: string): string {
  const message = messageOf(plainText(body));
  const end = message.indexOf('\n');
  if (end < 0) return message.slice(0, LONGEST_LINE);
  const [first, rest] = [message.slice(0, Math.min(end, LONGEST_LINE)), message.slice(end + 1)];
  // Python names the exception last.
  if (first.startsWith('Traceback ')) return (/^\S.*/m.exec(rest)?.[0] ?? first).slice(0, LONGEST_LINE);
  const exception = EXCEPTION.exec(rest)?.[0];
  return exception ? `${first} ${exception}` : first;
}

const VALUE = '<*>';
const LONGEST_TEMPLATE = 300;

const [SPACE, MARK, DIGIT, LOWER, UPPER, DOT, SLASH, AT, JOINER] = [0, 1, 2, 4, 8, 16, 32, 64, 128];
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const char = String.fromCharCode(code);
  if (code <= 32 || code === 127) return SPACE;
  if (/\d/.test(char)) return DIGIT;
  if (/[a-z]/.test(char)) return LOWER;
  if (/[A-Z]/.test(char)) return UPPER;
  if (/[/\\]/.test(char)) return SLASH;
  if (/[-_:+#%$~]/.test(char)) return JOINER;
  return { '.': DOT, '@': AT }[char] ?? MARK;
});
/** Scripts that are written without spaces count as marks, so that a number among them folds alone. */
const kindOf = (code: number) => (code < 128 ? KINDS[code]! : code >= 0xc0 && code < 0xe00 ? LOWER : MARK);

const CLOSERS: Record<string, string> = { '{': '}', '[': ']', '(': ')', '<': '>' };
const QUOTES: Record<string, string> = { '"': '"', "'": "'", '`': '`', '“': '”', '‘': '’', '«': '»' };
const OUTCOME =
  /^(?:ok|up|down|err(?:or)?|fail(?:ed|ure)?|succe(?:ss|eded|ssful)|time(?:d.?)?out|denied|refused|rejected|accepted|cancell?ed|(?:un)?healthy)$/i;
const CALENDAR = new Set(
  'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Mon Tue Wed Thu Fri Sat Sun'.split(' '),
);
/** After a number these belong to it. */
const UNITS = new Set(
  'ns us µs ms s sec second seconds min minute minutes hour hours B kB KB KiB MB MiB GB GiB bytes AM PM'.split(
    ' ',
  ),
);
const BEFORE_STATUS =
  /(?:HTTP(?:\/[\d.]+"?)?|status(?:[ _]?code)?[:=]?|(?:GET|POST|PUT|PATCH|DELETE) \S+) ?$/i;
/** `userName: ann,` is an assignment, where `failed: timeout` is a sentence. */
const FIELD = /^[a-z]+[A-Z_]/;
const FIELD_VALUE = / ?[\p{L}_-]+(?=[,;)\]]|$)/uy;
const PATH = /^[~.]*[/\\]|[/\\].*[/\\.]/;
const LABEL = /^(?![a-f]{1,4}:)[a-z_]{2,}:(?!\/\/)/i;

function looksRandom(word: string): boolean {
  let capitals = 0;
  for (let at = 0; at < word.length; at++) if (kindOf(word.charCodeAt(at)) === UPPER) capitals++;
  return capitals > word.length * 0.3;
}

function isValue(word: string, kinds: number): boolean {
  if (kinds & (DIGIT | AT)) return true;
  if (kinds & SLASH) return PATH.test(word);
  // Hosts and files are in lower case; classes and exceptions are not.
  if (kinds & DOT) return kinds !== DOT && !(kinds & UPPER);
  if (word.length === 3) return CALENDAR.has(word);
  if (word.length >= 12 && kinds & UPPER && kinds & LOWER) return looksRandom(word);
  return word.length >= 7 && word.charCodeAt(0) <= 102 && /^[a-f]+$/.test(word);
}

/** Just past the bracket that closes the one at `start`, or the end of the text. */
function endOfBrackets(text: string, start: number): number {
  const [opener, closer] = [text[start], CLOSERS[text[start]!]];
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    if (text[at] === opener) depth++;
    else if (text[at] === closer && --depth === 0) return at + 1;
  }
  return text.length;
}

function endOfQuote(text: string, start: number): number {
  const closer = QUOTES[text[start]!];
  for (let at = start + 1; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === closer) return at + 1;
  }
  return text.length;
}

function endOfRun(text: string, start: number): number {
  let at = start;
  while (text.charCodeAt(at) > 32 && !',;)]}"'.includes(text[at]!)) at++;
  return at;
}

/** The words of a line, with `<*>` in place of each run of values. One pass, which stops when the template is full. */
export function fold(text: string): string {
  let template = '';
  /** What stands between the last token and the next. */
  let gap = '';
  let afterValue = false;

  const keep = (token: string) => {
    template += template ? gap + token : token;
    gap = '';
    afterValue = false;
  };
  const hide = () => {
    if (!afterValue) keep(VALUE);
    gap = '';
    afterValue = true;
  };
  const takeValue = (start: number, end: number, inner = text.slice(start, end)) => {
    if (
      inner.length === 3 &&
      /^[1-5]\d\d$/.test(inner) &&
      BEFORE_STATUS.test(text.slice(Math.max(0, start - 200), start))
    )
      keep(`${inner[0]}xx`);
    else if (inner.length <= 10 && OUTCOME.test(inner)) keep(inner);
    else hide();
    return end;
  };
  const takeQuote = (start: number) => {
    const end = endOfQuote(text, start);
    return takeValue(start, end, text.slice(start + 1, end - 1));
  };

  function takeAssigned(start: number): number {
    const char = text[start] ?? '';
    if (char in QUOTES) return takeQuote(start);
    return takeValue(start, char in CLOSERS ? endOfBrackets(text, start) : endOfRun(text, start));
  }

  function takeMark(at: number): number {
    const char = text[at]!;
    if (char === ',' && afterValue) gap = ',';
    else if (char === '{') return takeValue(at, endOfBrackets(text, at));
    else if (char in QUOTES && !(at > 0 && kindOf(text.charCodeAt(at - 1)) & (LOWER | UPPER)))
      return takeQuote(at);
    else keep(char);
    return char === '=' && !'=> '.includes(text[at + 1] ?? '') ? takeAssigned(at + 1) : at + 1;
  }

  function takeField(start: number): number {
    FIELD_VALUE.lastIndex = start;
    const value = FIELD_VALUE.exec(text)?.[0];
    if (!value) return start;
    gap = ' ';
    return takeValue(start, start + value.length, value.trim());
  }

  function takeWord(start: number): number {
    let [end, kinds, trailing] = [start, 0, 0];
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const kind = kindOf(code);
      if (kind <= MARK) break;
      trailing |= kind;
      // A full stop or a colon at its end is the sentence's.
      if (code === 46 || code === 58) continue;
      kinds = trailing;
      end = at + 1;
    }
    const word = text.slice(start, end);
    const isKey = text.charCodeAt(at) === 61 && !(kinds & (DIGIT | SLASH));
    if (afterValue && UNITS.has(word)) hide();
    else if (isKey || !isValue(word, kinds)) keep(word);
    else {
      const label = kinds & JOINER && kinds & LOWER ? LABEL.exec(word)?.[0] : undefined;
      if (label) keep(label);
      if (kinds & SLASH && text[at] === '?') return takeValue(start, endOfRun(text, at));
      takeValue(start, end, word);
    }
    if (at === end) return at;
    keep(text.slice(end, at));
    return text[end] === ':' && FIELD.test(word) ? takeField(at) : at;
  }

  for (let at = 0; at < text.length && template.length < LONGEST_TEMPLATE;) {
    const kind = kindOf(text.charCodeAt(at));
    if (kind !== SPACE) at = kind === MARK ? takeMark(at) : takeWord(at);
    else {
      gap = gap.startsWith(',') ? ', ' : ' ';
      at++;
    }
  }
  return template.slice(0, LONGEST_TEMPLATE).replace(/\p{Surrogate}/gu, '?');
}

const TRACEPARENT = /(?:^|[^\w-])[\da-f]{2}-([\da-f]{32})-[\da-f]{16}-[\da-f]{2}(?![\w])/;
const LABELLED = /^["'`]?(?:trace[_.\- ]?id["']?\s*[:=]?\s*["']?)?(?:0x)?([\da-f-]{16,36})["'`]?[,;.]?$/;
const IN_LINK = /\/traces?\/([\da-f]{32})(?:[/?#]|$)/;

/** Reads an id in any letter case, dashed, quoted, labelled, of 64 bits, or within a traceparent or a link. */
export function readTraceId(pasted: string): string | null {
  const text = pasted.trim().toLowerCase();
  const [, found = ''] = TRACEPARENT.exec(text) ?? LABELLED.exec(text) ?? IN_LINK.exec(text) ?? [];
  const digits = found.replaceAll('-', '');
  return digits.length === 32 || digits.length === 16 ? digits.padStart(32, '0') : null;
}

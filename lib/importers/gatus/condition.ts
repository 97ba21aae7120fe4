const OPERATORS = ['==', '!=', '<=', '>=', '>', '<'] as const;
type Operator = (typeof OPERATORS)[number];

const MIRRORED: Partial<Record<Operator, Operator>> = { '<': '>', '>': '<', '<=': '>=', '>=': '<=' };

/** `len([BODY].items) > 0`, with the placeholder on the left wherever it was written. */
export interface Condition {
  call: 'len' | 'has' | null;
  /** In capitals, without its brackets. */
  placeholder: string;
  /** What follows `[BODY]`, such as `.items[0]`. */
  path: string;
  operator: Operator;
  /** As written, `any(…)` and `pat(…)` included. */
  value: string;
}

const PLACEHOLDER =
  /^\[(STATUS|RESPONSE_TIME|IP|CONNECTED|DNS_RCODE|CERTIFICATE_EXPIRATION|DOMAIN_EXPIRATION|BODY|CONTEXT)\](.*)$/is;

/** What is between the brackets of `name(…)`. */
export function argumentOf(name: string, text: string): string | null {
  return text.toLowerCase().startsWith(`${name}(`) && text.endsWith(')')
    ? text.slice(name.length + 1, -1)
    : null;
}

function subjectOf(text: string): Omit<Condition, 'operator' | 'value'> | null {
  const call = (['len', 'has'] as const).find((name) => argumentOf(name, text) !== null) ?? null;
  const [, placeholder, path = ''] = PLACEHOLDER.exec(call ? argumentOf(call, text)!.trim() : text) ?? [];
  return placeholder ? { call, placeholder: placeholder.toUpperCase(), path } : null;
}

/** Null unless it compares one placeholder with one value. Gatus tries the operators in this order. */
export function parseCondition(text: string): Condition | null {
  const operator = OPERATORS.find((candidate) => text.includes(` ${candidate} `));
  if (!operator) return null;
  const [left = '', right = '', ...more] = text.split(` ${operator} `).map((side) => side.trim());
  const [onLeft, onRight] = [subjectOf(left), subjectOf(right)];
  if (more.length > 0 || (onLeft && onRight)) return null;
  if (onLeft) return { ...onLeft, operator, value: right };
  return onRight && { ...onRight, operator: MIRRORED[operator] ?? operator, value: left };
}

/** The values that `==` accepts: those of `any(…)`, or the one. */
export function optionsOf(value: string): string[] {
  return (
    argumentOf('any', value)
      ?.split(',')
      .map((option) => option.trim()) ?? [value]
  );
}

const NUMBER = String.raw`[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?`;
/** `'label'=value[unit];warn;crit;min;max`, where only a quoted label may hold spaces. */
const FIRST_FIGURE = new RegExp(String.raw`^\s*(?:'(?:[^']|'')*'|[^'=\s][^=]*)=(${NUMBER})`, 'i');
const BARE_NUMBER = new RegExp(`^${NUMBER}$`, 'i');
/** `1,234` could be a thousand or about one. */
const GROUPED = /,\d{3}$/;
const COLOUR = new RegExp(String.raw`\x1b\[[\d;]*m`, 'g');

/** A Nagios plugin's message, and its number: the first figure after `|`, or else a message that is only a number. */
export function readPluginOutput(output: string): { message: string; value?: number } {
  const text = output.replace(COLOUR, '').trim();
  const message = text.split(/[|\r\n]/, 1)[0]!.trim();
  const bar = text.indexOf('|');
  const figure = bar < 0 ? undefined : FIRST_FIGURE.exec(text.slice(bar + 1))?.[1];
  const written = figure ?? (BARE_NUMBER.test(message) && !GROUPED.test(message) ? message : undefined);
  // Plugins print a decimal comma under some locales.
  const value = Number(written?.replace(',', '.'));
  return Number.isFinite(value) ? { message, value } : { message };
}

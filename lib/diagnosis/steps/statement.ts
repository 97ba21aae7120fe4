import type { LogSeverity } from '@/lib/logs/line';

const FEWEST_WORDS = 3;

export const isError = (severity: LogSeverity | null) => severity === 'error' || severity === 'fatal';
export const isComplaint = (severity: LogSeverity | null) => severity === 'warning' || isError(severity);

/**
 * What the patterns of one log statement share. Plain words stay in a pattern, so `picked city: Oslo` and
 * `picked city: Rome` differ only by their data. In a complaint the rest is the reason, and is kept.
 */
export function statementOf(template: string, severity: LogSeverity | null): string {
  if (isComplaint(severity)) return template;
  for (const { index } of template.matchAll(/[:=：]/g)) {
    const head = template.slice(0, index);
    if ((head.match(/\p{L}+/gu)?.length ?? 0) >= FEWEST_WORDS) return head.trimEnd();
  }
  return template;
}

import { describeDuration, MINUTE, SECOND } from '@/lib/platform/duration';

const NO_VALUE = '–';

const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const threeDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 3 });

export function formatCount(count: number): string {
  return whole.format(count);
}

/** `1 check`, `10,000 checks`. */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function formatLatency(ms: number | null): string {
  if (ms === null) return NO_VALUE;
  if (ms >= 5 * MINUTE) return describeDuration(ms);
  if (ms >= SECOND - 0.5) return `${threeDigits.format(ms / SECOND)} s`;
  return `${threeDigits.format(ms < 1 ? Number(ms.toFixed(2)) : ms)} ms`;
}

/** Three significant digits, and more where those would claim that all succeeded or all failed. */
export function formatPercent(percent: number | null): string {
  if (percent === null) return NO_VALUE;
  if (percent <= 99 || percent >= 100) return `${threeDigits.format(percent)}%`;
  const decimals = [2, 3, 4, 5].find((places) => Number(percent.toFixed(places)) < 100);
  return decimals ? `${Number(percent.toFixed(decimals))}%` : '99.99999%';
}

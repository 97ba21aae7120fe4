import clsx from 'clsx';
import type { LogLevel } from '@/lib/logs/contracts';

export const LEVEL_COLORS: Record<LogLevel, string> = {
  unknown: 'var(--color-faint)',
  trace: 'var(--color-line-strong)',
  debug: 'var(--color-muted)',
  info: 'var(--color-series)',
  warning: 'var(--color-degraded)',
  error: 'var(--color-down)',
  fatal: 'var(--color-down-ink)',
};

const INKS: Partial<Record<LogLevel, string>> = {
  warning: 'text-degraded-ink',
  error: 'text-down-ink',
  fatal: 'font-bold text-down-ink',
};

export function SeverityLabel({ level, className }: { level: LogLevel | null; className?: string }) {
  return <span className={clsx('shrink-0', (level && INKS[level]) ?? 'text-muted', className)}>{level}</span>;
}
